#pragma once

#include <ostream>

#include "engine/map_builder.hpp"

namespace chemin {

/// Tells what an import read, and what it ignored and why.
void print_import_summary(const BuiltMap& built, std::ostream& out);

}  // namespace chemin

#pragma once

#include "graph/network.hpp"
#include "store/section_file.hpp"

namespace chemin {

/// Each array is a section, named by the path of `fields` that leads to it.
/// The arrays of the result lie in the file, and keep it mapped.
Map read_map(const SectionFile& file);

}  // namespace chemin

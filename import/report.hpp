#pragma once

#include <string>

#include "import/import.hpp"

namespace chemin {

/// CSV with a row for each object that is broken or was not understood, and each reason.
std::string fault_report(const ImportSummary& summary);

}  // namespace chemin

#pragma once

#include <filesystem>

#include "engine/learning/logs.hpp"

namespace chemin {

/// Reads files of traces, and CSV files of trips. CSV is read a part at a time. The source skips bad rows and, among
/// several, damaged files. Otherwise it throws `Error`.
LogSource logs_in(std::vector<std::filesystem::path> files);

}  // namespace chemin

#pragma once

#include <filesystem>

#include "engine/learning/logs.hpp"

namespace chemin {

/// Reads files of traces, and CSV files of trips. CSV is read a part at a time. The source throws `Error` for a file
/// that it cannot read, and skips bad rows.
LogSource logs_in(std::vector<std::filesystem::path> files);

}  // namespace chemin

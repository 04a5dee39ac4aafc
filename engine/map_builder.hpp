#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "import/import.hpp"
#include "preprocess/preprocess.hpp"
#include "support/progress.hpp"

// How maps are made. These run on all cores, and throw `Error`.
namespace chemin {

using Inputs = std::span<const std::filesystem::path>;

struct BuiltMap {
    Map map;
    ImportSummary summary;
};

/// Imports and preprocesses in memory.
BuiltMap build_map(Inputs inputs, const ImportOptions& options, Progress& progress);

/// The same into a file, which is replaced at one instant. It needs less memory, since finished parts are written out.
BuiltMap build_map_file(Inputs inputs, const ImportOptions& options, const std::filesystem::path& output,
                        Progress& progress);

/// The same into a file without a name in the folder for temporary files, which lasts as long as the map. So the map
/// takes none of the process's own memory. If that folder cannot be written, the map is built in memory.
BuiltMap build_temporary_map(Inputs inputs, const ImportOptions& options, Progress& progress);

/// Builds the chosen indexes of a map file anew, and replaces it at one instant.
void preprocess_map_file(const std::filesystem::path& path, IndexChoice choice, Progress& progress);

/// Writes a map of any format to `output` in today's, with the indexes that it had. `output` may be the same file, and
/// is replaced at one instant. Returns false if that file needed no change.
bool upgrade_map_file(const std::filesystem::path& path, const std::filesystem::path& output, Progress& progress);

}  // namespace chemin

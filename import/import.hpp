#pragma once

#include <filesystem>
#include <vector>

#include "graph/network.hpp"
#include "import/notes.hpp"
#include "import/profile.hpp"
#include "support/progress.hpp"

namespace chemin {

struct ImportSummary {
    std::size_t ways = 0;
    std::size_t nodes = 0;
    std::size_t restrictions = 0;
    ByName<Notes> notes;  ///< By profile; under "" those that concern all.
};

/// Reads OpenStreetMap files or a DIMACS graph, told apart by their names. The networks have no weights or indexes
/// yet. Throws `Error`.
Map import_map(std::span<const std::filesystem::path> inputs, std::span<const Profile> profiles, ImportSummary& summary,
               Progress& progress);

}  // namespace chemin

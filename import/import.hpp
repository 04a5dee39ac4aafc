#pragma once

#include <filesystem>
#include <vector>

#include "graph/network.hpp"
#include "import/notes.hpp"
#include "import/profile.hpp"
#include "import/tile_grid.hpp"
#include "support/progress.hpp"

namespace chemin {

struct ImportSettings {
    bool skips_squares = false;
    GridSettings grid;
    std::string data_version{};  ///< Empty: the timestamp of the extract.
};

struct ImportSummary {
    std::size_t ways = 0;
    std::size_t nodes = 0;
    std::size_t restrictions = 0;
    ByName<Notes> notes;  ///< By profile name. Notes that concern all profiles are under "".
};

/// Reads OpenStreetMap files, a DIMACS graph or a grid, told apart by their names. The networks have no weights or
/// indexes yet. Throws `Error`.
Map import_map(std::span<const std::filesystem::path> inputs, std::span<const Profile> profiles,
               const ImportSettings& settings, ImportSummary& summary, Progress& progress);

}  // namespace chemin

#pragma once

#include <filesystem>
#include <vector>

#include "chemin/request.hpp"
#include "graph/map.hpp"
#include "import/gtfs/gtfs.hpp"
#include "import/notes.hpp"
#include "import/profile.hpp"
#include "import/tile_grid.hpp"
#include "support/progress.hpp"

namespace chemin {

class MapWriter;
using api::ImportOptions;

struct ImportSummary {
    std::size_t ways = 0;
    std::size_t nodes = 0;
    std::size_t restrictions = 0;
    std::size_t segments_with_speeds = 0;  ///< In the file of usual speeds.
    bool are_speeds_learnt = false;        ///< Then it counts roads.
    ByName<std::size_t> speeds_used;       ///< How many of those each profile has.
    ByName<Notes> notes;                   ///< By profile name. Notes that concern all profiles are under "".
    std::vector<transit::FeedSummary> feeds;
};

/// Reads OpenStreetMap files, a DIMACS graph or a grid, told apart by their names. The networks have no weights or
/// indexes yet. With a `writer`, what is finished early takes no memory. Throws `Error`.
Map import_map(std::span<const std::filesystem::path> inputs, std::span<const Profile> profiles,
               const ImportOptions& options, ImportSummary& summary, Progress& progress, MapWriter* writer = nullptr);

}  // namespace chemin

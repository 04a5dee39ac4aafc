#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "import/osm/extract.hpp"
#include "import/places/place_reader.hpp"
#include "import/tags/tags.hpp"
#include "support/progress.hpp"

namespace chemin {

/// Decides whether to keep a way.
using RoadFilter = std::function<bool(const Tags&)>;

/// Streams the files for the ways and then for their nodes, so objects may come in any order and only roads take
/// memory. If an object comes more than once, its highest `Revision` counts. `places` is shown each object on the way.
/// `paths` must not be empty. Throws `Error`.
Extract read_extract(std::span<const std::filesystem::path> paths, const RoadFilter& is_road, bool wants_multipolygons,
                     PlaceReader& places, Notes& notes, Progress& progress);

}  // namespace chemin

#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "import/osm/extract.hpp"
#include "import/places/place_reader.hpp"
#include "import/tags/tags.hpp"
#include "support/progress.hpp"

namespace chemin {

/// Decides whether to keep a way or a multipolygon.
using TagFilter = std::function<bool(const Tags&)>;

struct ExtractFilters {
    TagFilter is_road;
    bool wants_road_multipolygons = false;
    TagFilter is_background{};  ///< May be empty.
};

struct Extracts {
    Extract roads;
    Extract background;
    Extract boundaries;
};

/// Streams the files for the ways and then for their nodes, so objects may come in any order and only those that are
/// wanted take memory. If an object comes more than once, its highest `Revision` counts. `places` is shown each object
/// on the way. `paths` must not be empty. Throws `Error`.
Extracts read_extracts(std::span<const std::filesystem::path> paths, const ExtractFilters& filters, PlaceReader& places,
                       Notes& notes, Progress& progress);

}  // namespace chemin

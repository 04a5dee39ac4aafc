#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/gazetteer.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// What the tags of one object say of it as a place. The numbers mean what they do in `Gazetteer::Place`.
struct PlaceTags {
    std::vector<std::string> names;  ///< At least one. The first is the one to show.
    std::string kind;
    std::uint32_t importance = 0;
    std::uint32_t reach_metres = 0;

    bool is_street() const { return kind == Gazetteer::kStreet; }
    bool is_town() const { return reach_metres > 0 && is_one_of(kind, {"city", "town", "village"}); }
};

/// Nothing for an object without a name, or one that nobody travels to, such as a bus route or a power line.
std::optional<PlaceTags> read_place_tags(const Tags& tags, OsmType type);

}  // namespace chemin

#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/geo.hpp"
#include "import/notes.hpp"
#include "support/progress.hpp"

namespace chemin {

using NodeIndex = Id<struct NodeIndexTag>;
using WayIndex = Id<struct WayIndexTag>;

/// The roads of some OpenStreetMap files, with their nodes and turn restrictions: each object once, in order of id.
/// Tags are packed as `Tags` expects them.
struct Extract {
    struct Way {
        OsmId id{};
        std::string tags;
        std::vector<NodeIndex> nodes;  ///< Never the same twice in a row.
    };

    struct Member {
        OsmObject object;
        std::string role;
    };

    struct Relation {
        OsmId id{};
        std::string tags;
        std::vector<Member> members;
    };

    IdVector<NodeIndex, OsmId> node_ids;
    IdVector<NodeIndex, std::optional<Coordinate>> locations;  ///< Nothing where a node was clipped off.
    std::map<NodeIndex, std::string> node_tags;
    IdVector<WayIndex, Way> ways;
    std::vector<Relation> restrictions;
    std::vector<Relation> multipolygons;  ///< Those that are roads. Their ways are among `ways`, whatever their tags.

    /// These name nothing if the extract has no such object.
    NodeIndex find_node(OsmId id) const {
        const auto found = std::ranges::lower_bound(node_ids, id);
        return found != node_ids.end() && *found == id ? NodeIndex{found - node_ids.begin()} : NodeIndex{};
    }

    WayIndex find_way(OsmId id) const {
        const auto found = std::ranges::lower_bound(ways, id, {}, &Way::id);
        return found != ways.end() && found->id == id ? WayIndex{found - ways.begin()} : WayIndex{};
    }
};

using RoadFilter = std::function<bool(std::string_view highway, std::string_view route)>;

/// Streams the files twice, first for the ways and then for their nodes, so they may be in any order and memory
/// follows the roads. Of an object that comes more than once, the highest version counts. Throws `Error`.
Extract read_extract(std::span<const std::filesystem::path> paths, const RoadFilter& is_road, bool wants_multipolygons,
                     Notes& notes, Progress& progress);

}  // namespace chemin

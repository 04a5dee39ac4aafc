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
        std::vector<NodeIndex> nodes;  ///< No node comes twice in a row.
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
    IdVector<NodeIndex, std::optional<Coordinate>> locations;  ///< Empty for a node that the files lack.
    std::map<NodeIndex, std::string> node_tags;
    IdVector<WayIndex, Way> ways;
    std::vector<Relation> restrictions;
    std::vector<Relation> multipolygons;  ///< Those that are roads. Their ways are among `ways`, whatever their tags.

    /// `find_node` and `find_way` return an invalid index if the extract has no such object.
    NodeIndex find_node(OsmId id) const {
        const auto found = std::ranges::lower_bound(node_ids, id);
        return found != node_ids.end() && *found == id ? NodeIndex{found - node_ids.begin()} : NodeIndex{};
    }

    WayIndex find_way(OsmId id) const {
        const auto found = std::ranges::lower_bound(ways, id, {}, &Way::id);
        return found != ways.end() && found->id == id ? WayIndex{found - ways.begin()} : WayIndex{};
    }
};

/// Decides from the values of `highway` and `route` whether to keep a way.
using RoadFilter = std::function<bool(std::string_view highway, std::string_view route)>;

/// Streams the files for the ways and then for their nodes, so objects may come in any order and only roads take
/// memory. If an object comes more than once, its highest version counts. `paths` must not be empty. Throws `Error`.
Extract read_extract(std::span<const std::filesystem::path> paths, const RoadFilter& is_road, bool wants_multipolygons,
                     Notes& notes, Progress& progress);

}  // namespace chemin

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "import/countries/borders.hpp"
#include "import/osm/element.hpp"

namespace chemin {

using NodeIndex = Id<struct NodeIndexTag>;
using WayIndex = Id<struct WayIndexTag>;

/// The roads of some OpenStreetMap files, with their nodes and turn restrictions: each object once, in order of id.
/// The objects of the background make another, which has only ways, nodes and multipolygons.
struct Extract {
    struct Object {
        OsmId id{};
        std::string tags;  ///< Packed as `Tags` expects them.
        const Country* country = &Country::none();
    };

    struct Way : Object {
        std::vector<NodeIndex> nodes{};  ///< No node comes twice in a row.
    };

    /// Two neighbouring nodes, the lower index first.
    using Segment = std::pair<NodeIndex, NodeIndex>;
    struct Relation : Object {
        std::vector<OsmMember> members{};
    };

    IdVector<NodeIndex, OsmId> node_ids;
    IdVector<NodeIndex, std::optional<Coordinate>> locations;  ///< Empty for a node that the files lack.
    IdVector<NodeIndex, float> heights;  ///< In metres; NaN where none is known. Empty if no rasters were given.
    std::map<Segment, std::vector<float>> heights_of_segments;  ///< At even steps within the long ones.
    double height_noise = 0;                                    ///< As `Heights::noise_metres`.
    std::map<NodeIndex, Object> tagged_nodes;
    IdVector<WayIndex, Way> ways;
    std::vector<Relation> restrictions;
    // The ways of these two are among `ways`, whatever their tags.
    std::vector<Relation> multipolygons;  ///< Those that are roads.
    std::vector<Relation> ferries;
    std::vector<OsmId> unused_highways;  ///< The ways with a `highway` that no profile uses.
    std::string timestamp;               ///< That of the oldest file that has one.

    /// Some place on an object, if the extract has one.
    std::optional<Coordinate> place_of(OsmObject object) const;
    std::optional<Coordinate> place_of(const Way& way) const;
    std::optional<Coordinate> place_of(const Relation& relation) const;
    /// Nothing if a node is missing.
    std::optional<double> metres_along(const Way& way) const;

    /// Those of `heights_of_segments`, in the order from one node to the other.
    std::vector<float> heights_between(NodeIndex from, NodeIndex to) const;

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

}  // namespace chemin

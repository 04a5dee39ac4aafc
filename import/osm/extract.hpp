#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graph/packed_array.hpp"
#include "import/countries/borders.hpp"
#include "import/osm/element.hpp"
#include "support/arena.hpp"

namespace chemin {

using NodeIndex = Id<struct NodeIndexTag>;
using WayIndex = Id<struct WayIndexTag>;

/// The place of each node, if the files have it, in eight bytes.
class NodeLocations {
public:
    NodeLocations() = default;
    explicit NodeLocations(std::size_t count) : places_(count, kUnknown) {}

    std::optional<Coordinate> operator[](NodeIndex node) const {
        return places_[node] == kUnknown ? std::nullopt : std::optional{places_[node]};
    }
    void set(NodeIndex node, std::optional<Coordinate> place) { places_[node] = place.value_or(kUnknown); }

    IdRange<NodeIndex> ids() const { return places_.ids(); }
    std::size_t known_count() const { return places_.size() - std::ranges::count(places_, kUnknown); }

private:
    static constexpr Coordinate kUnknown{0, std::numeric_limits<std::int32_t>::max()};

    IdVector<NodeIndex, Coordinate> places_;
};

/// The roads of some OpenStreetMap files, with their nodes and turn restrictions: each object once, in order of id.
/// The objects of the background make another, which has only ways, nodes and multipolygons.
struct Extract {
    struct Object {
        OsmId id{};
        std::string_view tags;  ///< Packed as `Tags` expects them.
        const Country* country = &Country::none();
    };

    struct Way : Object {
        std::span<NodeIndex> nodes{};  ///< No node comes twice in a row.
    };

    /// Two neighbouring nodes, the lower index first.
    using Segment = std::pair<NodeIndex, NodeIndex>;
    struct Relation : Object {
        std::vector<OsmMember> members{};
    };

    Arena tags_of_ways;
    Arena other_lists;  ///< The nodes of ways, and the tags of nodes and relations.
    PackedArray<OsmId, NodeIndex> node_ids;
    NodeLocations locations;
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

    /// Frees their memory.
    void forget_tags_of_ways();

    /// Some place on an object, if the extract has one.
    std::optional<Coordinate> place_of(OsmObject object) const;
    std::optional<Coordinate> place_of(const Way& way) const;
    std::optional<Coordinate> place_of(const Relation& relation) const;
    /// Nothing if a node is missing.
    std::optional<double> metres_along(const Way& way) const;

    /// Those of `heights_of_segments`, in the order from one node to the other.
    std::vector<float> heights_between(NodeIndex from, NodeIndex to) const;

    /// `find_node` and `find_way` return an invalid index if the extract has no such object.
    NodeIndex find_node(OsmId id) const;

    WayIndex find_way(OsmId id) const {
        const auto found = std::ranges::lower_bound(ways, id, {}, &Way::id);
        return found != ways.end() && found->id == id ? WayIndex{found - ways.begin()} : WayIndex{};
    }
};

}  // namespace chemin

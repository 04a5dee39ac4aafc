#pragma once

#include <functional>

#include "graph/roads.hpp"
#include "import/osm/boundaries.hpp"
#include "import/roads/point_table.hpp"
#include "import/roads/road_table.hpp"
#include "import/tags/node_rules.hpp"

namespace chemin {

/// What all profiles of a map share. Each layout adds to it, and refers to it by index.
struct SharedTables {
    PointTable points;
    Boundaries low_emission_zones{};
    RoadTable roads{};
};

struct EdgeSchedules {
    std::multimap<DirectedEdge, Schedule> openings;
    std::map<DirectedEdge, Schedule> paces;
};

/// What slows a vehicle down on a directed edge or at its end, without making a junction.
struct Hindrances {
    std::uint8_t crossings = 0;
    std::uint8_t stop_signs = 0;
};

/// One profile's edges and junctions, before there are turns, and where in the extract they came from.
struct Layout {
    Roads roads;                           ///< Without what `SharedTables` holds, and without vertices.
    Lists<EdgeId, WayIndex> edges_of_way;  ///< In the way's order.
    IdVector<NodeIndex, JunctionId> junction_of_node;
    std::map<JunctionId, NodeRules> junction_rules;  ///< Only the rules for which `NodeRules::matters`.
    EdgeSchedules schedules;
    std::map<DirectedEdge, Size> through_limits;  ///< Only those that are below the edge's limit for all.
    IdVector<DirectedEdge, Hindrances> hindrances;
};

/// A way that the importer adds for an open area: an outline or a chord. Their indexes follow those of `Extract::ways`.
struct SyntheticWay : Extract::Way {
    bool is_chord = false;
};

/// Cuts the ways into edges: at shared nodes, barriers, booths, limits and traffic lights, and at gaps.
/// Edges are numbered along a Hilbert curve, so that a search finds its neighbours in the cache. It calls `after_tags`
/// once it has read the tags of all ways.
Layout lay_out(const Extract& extract, std::span<const SyntheticWay> synthetic, const Profile& profile,
               SharedTables& shared, Notes& notes, const std::function<void()>& after_tags);

}  // namespace chemin

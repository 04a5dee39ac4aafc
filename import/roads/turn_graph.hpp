#pragma once

#include "import/roads/road_network.hpp"

namespace chemin {

/// A graph whose vertices are open directed edges, in order, and whose arcs are the legal turns with their times.
struct TurnGraph {
    Graph graph;
    IdVector<VertexId, DirectedEdge> directed_edge_of;
    std::map<VertexId, Size> limits{};                    ///< As `Limits::of_vertices`.
    std::multimap<VertexId, const Schedule*> openings{};  ///< They belong to the plan.
};

/// A directed edge gets an extra vertex for each prefix of a ban that ends on it, so no search needs to know of bans.
/// Behind a node with a limit, each of its vertices has a twin with that limit, for those who come through the node.
TurnGraph build_turn_graph(const RoadPlan& plan, const TurnTimes& times);

}  // namespace chemin

#pragma once

#include <cstdint>
#include <vector>

#include "graph/array.hpp"
#include "graph/geo.hpp"

namespace chemin {

using NodeId = Id<struct NodeTag>;

/// A part of an undirected graph that is being cut into smaller ones.
struct DissectionCell {
    struct Node {
        std::uint32_t vertex;  ///< On a plain graph, the `VertexId` that the node stands for.
        Coordinate place;
    };
    struct Edge {
        NodeId from;
        NodeId to;
        std::uint32_t road_edge;  ///< On roads, the `EdgeId` that the edge stands for.
        int capacity;             ///< What cutting it costs.
    };

    IdVector<NodeId, Node> nodes;
    std::vector<Edge> edges;
};

}  // namespace chemin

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
        std::uint32_t name;  ///< In the whole graph.
        Coordinate place;
    };
    struct Edge {
        NodeId from;
        NodeId to;
        std::uint32_t name;
        int capacity;  ///< What cutting it costs.
    };

    IdVector<NodeId, Node> nodes;
    std::vector<Edge> edges;
};

}  // namespace chemin

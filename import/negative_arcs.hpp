#pragma once

#include <string_view>
#include <vector>

#include "graph/network.hpp"

namespace chemin {

struct SignedLink {
    VertexId tail;
    VertexId head;
    Cost cost = 0;
};

/// Gives `network` these links as its graph, reweighted if any is negative. Throws `Error`, which names `source`, for a
/// negative cycle.
void set_signed_graph(Network& network, std::size_t vertex_count, std::vector<SignedLink> links,
                      std::string_view source);

}  // namespace chemin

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

/// Builds `network.graph` from the links, reweighted if any is negative. All tails and heads must be below
/// `vertex_count`. Throws `Error`, which names `source`, for a negative cycle or a weight that does not fit 32 bits.
void set_signed_graph(Network& network, std::size_t vertex_count, std::vector<SignedLink> links,
                      std::string_view source);

}  // namespace chemin

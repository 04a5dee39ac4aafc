#pragma once

#include "preprocess/preprocess.hpp"
#include "tests/helpers/dice.hpp"

namespace chemin::test {

/// Mostly between close numbers, as on roads; with one-ways, loops, parallel links and zero weights.
inline std::vector<Link> random_links(Dice& dice, std::size_t vertices, Weight heaviest) {
    std::vector<Link> links;
    for (std::size_t i = 0; i < 2 * vertices; ++i) {
        const VertexId tail{dice.below(vertices)};
        const VertexId head{(tail.value + dice.below(dice.chance(0.05) ? vertices : 8)) % vertices};
        const auto weight = [&] { return dice.chance(0.1) ? 0 : static_cast<Weight>(dice.below(heaviest) + 1); };
        links.push_back({tail, head, weight()});
        if (dice.chance(0.8)) links.push_back({head, tail, weight()});
    }
    return links;
}

inline Network prepared(Network network) {
    Progress silent;
    prepare(network, kMetrics, silent);
    add_indexes(network, {}, silent);
    return network;
}

}  // namespace chemin::test

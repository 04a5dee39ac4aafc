#include "graph/weights.hpp"

#include <algorithm>

namespace chemin {

StoredWeights StoredWeights::on_arcs(const Graph& graph) { return {{}, std::vector<Weight>(graph.vertex_count())}; }

StoredWeights StoredWeights::on_roads(const Roads& roads, const Rates& rates) {
    Cost dearest = 0;
    for (const DirectedEdge directed : roads.directed_edge_of)
        dearest = std::max(dearest, rates.cost(passing_quantities(roads, directed)));

    // One weight is the price of a count of fuel and of time. Where only one of them is paid for, an ordinary road
    // loses nothing to rounding.
    WeightScale scale{rates};
    scale.divisor = std::max(rates.each.fuel.count + rates.each.duration.count, dearest / kClosed + 1);
    scale.turn_factor = (rates.each.duration.count << WeightScale::kTurnShift) / scale.divisor;

    std::vector<Weight> weights;
    weights.reserve(roads.directed_edge_of.size());
    for (const DirectedEdge directed : roads.directed_edge_of) {
        weights.push_back(roads.traits(directed).has(Trait::closed)
                              ? kClosed
                              : static_cast<Weight>(scale.weigh(passing_quantities(roads, directed))));
    }
    return {scale, std::move(weights)};
}

}  // namespace chemin

#include "graph/weights.hpp"

#include <algorithm>

namespace chemin {

StoredWeights StoredWeights::on_arcs(const Graph& graph) { return {{}, std::vector<Weight>(graph.vertex_count())}; }

StoredWeights StoredWeights::on_roads(const Roads& roads, const Rates& rates) {
    Cost highest_cost = 0;
    for (const DirectedEdge directed : roads.directed_edge_of)
        highest_cost = std::max(highest_cost, rates.cost(passing_quantities(roads, directed)));

    // A weight of 1 is the cost of one count of fuel plus one of time, or more if the costliest edge would overflow. If
    // only one of the two has a rate, the weight of an ordinary road is then exact.
    WeightScale scale{rates};
    scale.divisor = std::max(rates.each.fuel.count + rates.each.duration.count, highest_cost / kClosed + 1);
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

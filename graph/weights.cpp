#include "graph/weights.hpp"

#include <algorithm>

namespace chemin {

// A weight of 1 is the cost of one count of fuel plus one of time, or more if the dearest edge would overflow. If only
// one of the two has a rate, the weight of an ordinary road is then exact.
Cost WeightScale::divisor_for(const Rates& rates, Cost highest_cost) {
    return std::max(rates.each.fuel.count + rates.each.duration.count, highest_cost / StoredWeights::kClosed + 1);
}

Weight StoredWeights::weigh(const Roads& roads, VertexId vertex, const WeightScale& scale) {
    const DirectedEdge directed = roads.directed_edge_of[vertex];
    const Traits traits = roads.traits(directed);
    if (traits.has(Trait::closed) || (traits.has(Trait::limited) && !roads.admits(roads.own_size(), vertex)))
        return kClosed;
    return static_cast<Weight>(scale.weigh(passing_quantities(roads, directed)));
}

StoredWeights StoredWeights::on_arcs(const Graph& graph) { return {{}, std::vector<Weight>(graph.vertex_count())}; }

StoredWeights StoredWeights::on_roads(const Roads& roads, const Rates& rates) {
    Cost highest_cost = 0;
    for (const DirectedEdge directed : roads.directed_edge_of)
        highest_cost = std::max(highest_cost, rates.cost(passing_quantities(roads, directed)));

    WeightScale scale{rates, WeightScale::divisor_for(rates, highest_cost)};
    scale.turn_factor = (rates.each.duration.count << WeightScale::kTurnShift) / scale.divisor;

    std::vector<Weight> weights;
    weights.reserve(roads.directed_edge_of.size());
    for (const VertexId vertex : roads.directed_edge_of.ids()) weights.push_back(weigh(roads, vertex, scale));
    return {scale, std::move(weights)};
}

}  // namespace chemin

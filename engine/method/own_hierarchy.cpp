#include "engine/method/own_hierarchy.hpp"

#include <cassert>

#include "preprocess/hierarchy/bound_customization.hpp"
#include "preprocess/hierarchy/customization.hpp"
#include "preprocess/hierarchy/pruning.hpp"
#include "routing/search/mixed_potential.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

LaneWeights lane_weights(const LiveNetwork& network, const WeightingSet& weightings) {
    assert(weightings.size() == BoundHierarchy::kLanes);
    std::vector<Costing> costings;
    LaneWeights weights;
    for (const Weighting& weighting : weightings) {
        const WeightScale& scale = costings.emplace_back(network, weighting).scale();
        weights.per_turn_cost.of[costings.size() - 1] =
            static_cast<float>(scale.turn_factor) / (1 << WeightScale::kTurnShift);
    }
    weights.of_vertex.resize(network.graph().vertex_count());
    for (const VertexId vertex : network.graph().vertices()) {
        for (std::size_t lane = 0; lane < costings.size(); ++lane) {
            const Cost cost = costings[lane].passing(vertex);
            weights.of_vertex[vertex].of[lane] =
                cost < kInfinity ? static_cast<float>(cost) : BoundHierarchy::kMaxDistance;
        }
    }
    return weights;
}

}  // namespace

OwnHierarchy::OwnHierarchy(const LiveProfile& profile, WeightingSet wanted, std::size_t threads)
    : weightings{std::move(wanted)} {
    const LiveNetwork& network = profile.network();
    if (weightings.size() == 1) {
        const StoredWeights weights = Costing{network, weightings.front()}.all_weights();
        Hierarchy hierarchy = customize(profile.topology(), weights, threads, Pages::usual);
        // A day has many periods, and each is asked for again and again. So theirs are worth making small.
        if (weightings.front().period) prune(profile.topology(), hierarchy);
        whole.emplace(std::move(hierarchy), weights).usual_distance();
        return;
    }
    bounds = customize_bounds(profile.topology(), lane_weights(network, weightings));
    MixedPotential potential;
    for (std::size_t lane = 0; lane < usual_distances.size(); ++lane) {
        BoundHierarchy::Lanes alone;
        alone.of[lane] = 1;
        usual_distances[lane] = usual_distance(network.graph().vertex_count(), [&](Seed source, Seed target) {
            potential.aim(*bounds, alone, {&target, 1});
            const Cost distance = potential(source.vertex);
            return distance < kInfinity / 2 ? distance : kInfinity;
        });
    }
}

std::size_t OwnHierarchy::expected_bytes(const LiveProfile& profile, const WeightingSet& wanted) {
    constexpr std::size_t kBytesPerVertex = 100;
    constexpr std::size_t kPercentLeftByPruning = 45;
    const CchTopology* topology = profile.ready_topology();
    const Weighting& first = wanted.front();
    const std::size_t whole = topology != nullptr ? WeightedHierarchy::customized_bytes(*topology)
                                                  : kBytesPerVertex * profile.network().graph().vertex_count();
    return (first.period ? whole * kPercentLeftByPruning / 100 : whole) + (first.avoided ? first.avoided->bytes() : 0) +
           (first.areas ? first.areas->polygons().bytes() : 0);
}

}  // namespace chemin

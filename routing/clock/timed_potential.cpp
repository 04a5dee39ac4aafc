#include "routing/clock/timed_potential.hpp"

#include "routing/search/potential_sum.hpp"

namespace chemin {

std::vector<Seed> seeds_at(const Stepper& stepper, const Period& period, std::span<const Goal> goals) {
    const Costing& costing = stepper.costing();
    const Roads& roads = costing.roads();
    std::vector<Seed> seeds;
    seeds.reserve(goals.size());
    for (const auto& [vertex, position, turn] : goals) {
        const DirectedEdge directed = roads.directed_edge_of[position.vertex];
        const EdgeInterval part = turn ? EdgeInterval{directed, position.at, roads.length(directed)}
                                       : EdgeInterval{directed, {}, position.at};
        std::optional<Quantities> used = least_used(costing.network(), period, part);
        if (!used || !costing.allows(position.vertex) || costing.avoids(part)) {
            seeds.push_back({vertex, kInfinity});
            continue;
        }
        if (turn) used->charge += roads.charge_after(directed);
        seeds.push_back({vertex, costing.weigh(*used, costing.factor(directed, part.from, part.to)) +
                                     cost_of(costing, position.walk) + (turn ? costing.turning(*turn) : 0)});
    }
    return seeds;
}

void TimedPotential::aim(PeriodBound bound, std::span<const Seed> goals, Direction direction) {
    terms_ = std::move(bound.terms);
    for (std::size_t i = 0; i < terms_.size(); ++i) {
        scaled(goals, terms_[i].factor, terms_[i].share, seeds_);
        // A hierarchy ignores dearer seeds.
        for (Seed& seed : seeds_) seed.cost = std::min<Cost>(seed.cost, Hierarchy::kMaxDistance / 2);
        potentials_.at(i).aim(*terms_[i].hierarchy, seeds_, direction);
    }
}

}  // namespace chemin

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

void TimedPotential::aim(const PeriodBound& bound, std::span<const Seed> goals, Direction direction) {
    terms_.clear();
    for (const HierarchyBound& term : bound.terms) {
        scaled(goals, term.factor, term.share, seeds_);
        // A hierarchy ignores dearer seeds.
        for (Seed& seed : seeds_) seed.cost = std::min<Cost>(seed.cost, Hierarchy::kMaxDistance / 2);
        auto* memo = std::ranges::find_if(memos_, [&](const Memo& known) {
            return known.hierarchy == term.hierarchy && known.direction == direction &&
                   std::ranges::equal(known.seeds, seeds_,
                                      [](Seed a, Seed b) { return a.vertex == b.vertex && a.cost == b.cost; });
        });
        if (memo == memos_.end()) {
            memo = std::ranges::min_element(memos_, {}, &Memo::last_use);
            std::tie(memo->hierarchy, memo->direction, memo->seeds) = std::tie(term.hierarchy, direction, seeds_);
            memo->potential.aim(*term.hierarchy, seeds_, direction);
        }
        memo->last_use = ++uses_;
        terms_.emplace_back(&memo->potential, term.factor);
    }
}

void TimedPotential::release() {
    terms_.clear();
    for (Memo& memo : memos_) {
        memo.hierarchy.reset();
        memo.last_use = 0;
    }
}

}  // namespace chemin

#include "routing/route_weight.hpp"

namespace chemin {
namespace {

/// The sum of `measure(used, factor)` over the roads, turns and walks of the traversals.
template <class Sum>
Sum sum_with_factors(const Costing& costing, std::span<const Traversal> traversals, auto measure) {
    Sum sum = 0;
    for (const Traversal& part : traversals) {
        if (part.walk != nullptr) {
            sum += measure(part.walk->used, factor_of(costing, *part.walk));
            continue;
        }
        sum += measure({.duration = part.turn, .charge = part.charge}, 1) +
               measure(part.driven(costing.roads()), costing.factor(part.directed, part.from, part.to));
    }
    return sum;
}

}  // namespace

WeighedTotals weighed_totals(const Costing& costing, std::span<const Traversal> traversals, const Quantities& used) {
    if (!costing.has_factors()) return {used, costing.value(used)};
    return {used, sum_with_factors<double>(costing, traversals, [&](const Quantities& part, double factor) {
                return costing.value(part, factor);
            })};
}

WeighedTotals weighed_totals(const Costing& costing, const Route& route) {
    WeighedTotals totals{route.used()};
    if (!costing.has_factors()) return {totals.used, costing.value(totals.used)};
    for (const Leg& leg : route.legs) totals.weight += weighed_totals(costing, leg).weight;
    return totals;
}

Cost cost_of(const Costing& costing, std::span<const Traversal> traversals, const Quantities& used) {
    if (!costing.has_factors()) return costing.weigh(used);
    return sum_with_factors<Cost>(costing, traversals,
                                  [&](const Quantities& part, double factor) { return costing.weigh(part, factor); });
}

}  // namespace chemin

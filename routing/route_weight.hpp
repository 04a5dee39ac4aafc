#pragma once

#include <span>

#include "routing/route.hpp"

// What routes and their parts weigh. Without factors that follows from their totals; with them, each road counts apart.
namespace chemin {

/// What a route, or a part of one, uses and weighs.
struct WeighedTotals {
    Quantities used;
    double weight = 0;  ///< What is minimised, in seconds, metres or money, times the request's factors.
};

/// `used` must be the sum over the traversals.
WeighedTotals weighed_totals(const Costing& costing, std::span<const Traversal> traversals, const Quantities& used);
inline WeighedTotals weighed_totals(const Costing& costing, const Leg& leg) {
    return weighed_totals(costing, leg.traversals, leg.used);
}
WeighedTotals weighed_totals(const Costing& costing, const Route& route);

/// The same weight as a cost. It may differ from a search's by rounding.
Cost cost_of(const Costing& costing, std::span<const Traversal> traversals, const Quantities& used);
inline Cost cost_of(const Costing& costing, const Leg& leg) { return cost_of(costing, leg.traversals, leg.used); }

}  // namespace chemin

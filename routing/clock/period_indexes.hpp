#pragma once

#include "graph/cell_tree.hpp"
#include "routing/search/method.hpp"

namespace chemin {

/// A lower bound on a request's costs within a period: the sum of its terms.
struct PeriodBound {
    /// The first holds only within the period, and bears the costs of the seeds. The others hold at all times.
    std::vector<HierarchyBound> terms;
    double cost_of_time = 0;  ///< The least that a count of `Duration` costs beyond what the other terms bound.
};

/// What speeds up a request whose roads vary in time. Indexes are made on demand, so any may be missing. Threads may
/// share it.
class PeriodIndexes {
public:
    virtual ~PeriodIndexes() = default;

    /// Of the request's own least weights within a period, or null.
    virtual std::shared_ptr<const Hierarchy> hierarchy(const Period& period) = 0;
    /// It may have no terms.
    virtual PeriodBound bound(const Period& period) = 0;
    /// The quickest for the request's `Costing::during` a period.
    virtual Method method(const Costing& during) = 0;
    virtual const CellTree& cells() = 0;
};

/// The quickest method for `during`, which is the costing of `timed` within a period.
inline Method method_during(const Method& timed, const Costing& during) {
    return timed.periods != nullptr ? timed.periods->method(during) : Method{during, Algorithm::bidirectional};
}

}  // namespace chemin

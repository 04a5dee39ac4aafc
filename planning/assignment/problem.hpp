#pragma once

#include <functional>
#include <span>

#include "graph/ids.hpp"

// Traffic assignment: trips spread over the links of a network, whose costs rise with their flows.
namespace chemin::assignment {

using LinkId = Id<struct LinkTag>;
using PairId = Id<struct PairTag>;  ///< An origin and a destination.

/// The function of the Bureau of Public Roads: `free + at_capacity * (flow / capacity) ^ power`.
struct CostFunction {
    double free = 0;
    double at_capacity = 0;
    double capacity = 1;
    double power = 4;
};

using LinkValues = IdVector<LinkId, double>;

struct Path {
    std::vector<LinkId> links;
    double extra = 0;  ///< What it costs beside its links, such as turns.
    double flow = 0;
};

/// What the equilibrium needs of a network.
class PathFinder {
public:
    /// Takes a pair's least cost, and a function that fills in a path of that cost. The cost is infinite if there is
    /// none.
    using Receiver = std::function<void(PairId, double cost, const std::function<void(Path&)>& trace)>;

    virtual ~PathFinder() = default;

    /// Calls `receive` once for each pair, on any threads.
    virtual void find_all(const LinkValues& costs, const Receiver& receive) = 0;
};

}  // namespace chemin::assignment

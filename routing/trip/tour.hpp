#pragma once

#include <vector>

#include "graph/units.hpp"

namespace chemin {

/// The cost from each stop to each other. It need not be symmetric, and may be infinite.
struct CostMatrix {
    std::size_t size = 0;
    std::vector<Cost> costs;

    Cost operator()(std::size_t from, std::size_t to) const { return costs[from * size + to]; }
};

/// Up to this many stops, the first included, a tour is the best there is.
inline constexpr std::size_t kMaxExactStops = 14;

/// An order of all stops that starts with stop 0 and is cheap as a round trip. The same costs give the same tour.
/// `matrix` must have at least one stop, and `size` squared costs.
std::vector<std::size_t> find_tour(CostMatrix matrix);

}  // namespace chemin

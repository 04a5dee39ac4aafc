#pragma once

#include <vector>

#include "routing/route.hpp"
#include "routing/search/path_finder.hpp"
#include "routing/search/via_finder.hpp"

namespace chemin {

/// Finds routes that differ from the best, cost little more, and make no silly detour. Each is the best route through
/// some via vertex (Abraham, Delling, Goldberg and Werneck, "Alternative Routes in Road Networks", 2013).
class Alternatives {
public:
    /// At most `count` alternatives to `best`, which has one leg, by rising cost.
    std::vector<Route> find(const Method& method, PathFinder& finder, const Route& best, std::size_t count);

private:
    ViaFinder vias_;
};

}  // namespace chemin

#pragma once

#include <vector>

#include "routing/route.hpp"
#include "routing/search/path_finder.hpp"

namespace chemin {

/// Finds routes that differ from the best, cost little more, and make no silly detour. Each is the best route through
/// some via vertex (Abraham, Delling, Goldberg and Werneck, "Alternative Routes in Road Networks", 2013).
///
/// Returns at most `count` of them, by rising cost. `best` must have one leg.
std::vector<Route> find_alternatives(const Method& method, PathFinder& finder, const Route& best, std::size_t count);

}  // namespace chemin

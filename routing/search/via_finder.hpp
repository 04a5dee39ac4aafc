#pragma once

#include <vector>

#include "routing/search/path_finder.hpp"

namespace chemin {

/// A vertex, with the least cost of reaching it and that of a whole path through it.
struct Via {
    VertexId vertex;
    Cost before;
    Cost total;
};

/// Finds vertices through which a path costs at most `limit`. If the method's hierarchy has enough of them in its core,
/// as on a long route, it returns only those, which the core's table gives cheaply. Otherwise it searches the graph for
/// all of them.
std::vector<Via> find_vias(const Method& method, PathFinder& finder, Endpoints ends, Cost limit);

}  // namespace chemin

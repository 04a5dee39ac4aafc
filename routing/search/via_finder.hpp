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

/// Vertices through which a path costs at most `limit`. For a long route they are those of the hierarchy's core, whose
/// table gives them with no search. Otherwise they are all that there are.
std::vector<Via> find_vias(const Method& method, PathFinder& finder, Endpoints ends, Cost limit);

}  // namespace chemin

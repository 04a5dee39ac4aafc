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

/// Finds vertices through which a path costs little more than the best.
class ViaFinder {
public:
    /// On a long route, those of the hierarchy's core, which its table gives with no search. Otherwise all of them.
    std::vector<Via> find(const Method& method, PathFinder& finder, Endpoints ends, Cost limit);

private:
    std::vector<Via> in_core(const Hierarchy& hierarchy, Endpoints ends, Cost limit);
    std::vector<Via> anywhere(const Costing& costing, PathFinder& finder, Endpoints ends, Cost limit);

    BothWays<UpwardSearch> searches_;
    SearchTree from_end_;
};

}  // namespace chemin

#pragma once

#include <memory>

#include "routing/search/endpoints.hpp"
#include "routing/weights/costing.hpp"

namespace chemin {

/// Boost.Graph's Dijkstra or Bellman-Ford on its own copy of the graph. It shares no search code with Chemin's.
class Baseline {
public:
    /// Bellman-Ford gets the arcs as they were before any reweighting.
    Baseline(const Costing& costing, bool is_bellman_ford);
    ~Baseline();
    Baseline(const Baseline&) = delete;
    Baseline& operator=(const Baseline&) = delete;

    /// Returns the least cost, or infinity if there is no path.
    Cost run(Endpoints ends);

    /// Writes the path of the last run, which must have found one, into the empty `vertices`.
    void path(std::vector<VertexId>& vertices) const;

    std::size_t settled() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace chemin

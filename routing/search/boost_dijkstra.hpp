#pragma once

#include <memory>

#include "routing/costing.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// Boost.Graph's Dijkstra on its own copy of the graph: a baseline that shares no search code with Chemin's.
class BoostDijkstra {
public:
    explicit BoostDijkstra(const Costing& costing);
    ~BoostDijkstra();
    BoostDijkstra(const BoostDijkstra&) = delete;
    BoostDijkstra& operator=(const BoostDijkstra&) = delete;

    /// Infinity if there is no path.
    Cost run(Endpoints ends);

    /// Of the last run, which must have found one.
    void path(std::vector<VertexId>& vertices) const;

    std::size_t settled() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace chemin

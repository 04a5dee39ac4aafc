#pragma once

#include "graph/components.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// Tells whether any path leads from a source to a target, by searching the graph of strong components and not the
/// graph itself.
class Reachability {
public:
    bool connects(const Components& components, Endpoints ends);

private:
    /// Queues `component` if it is new, and tells whether the opposite search has reached it too.
    bool visit(Direction direction, ComponentId component);

    IdVector<ComponentId, BothWays<bool>> seen_;
    BothWays<std::vector<ComponentId>> queues_;
};

/// Marks the components to which a path leads from any of `starts` or, backward, from which one leads there.
IdVector<ComponentId, bool> reachable_components(const Components& components, std::span<const VertexId> starts,
                                                 Direction direction);

}  // namespace chemin

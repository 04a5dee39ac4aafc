#pragma once

#include "graph/components.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// Tells whether the stored graph has any path, without searching it.
class Reachability {
public:
    bool connects(const Components& components, Endpoints ends);

private:
    /// Whether the other side has been there too.
    bool visit(Direction side, ComponentId component);

    IdVector<ComponentId, BothWays<bool>> seen_;
    BothWays<std::vector<ComponentId>> queues_;
};

}  // namespace chemin

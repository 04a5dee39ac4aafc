#pragma once

#include "graph/ids.hpp"

namespace chemin {

using AgentId = Id<struct AgentTag>;

/// The cells of a grid between which an agent is to go.
struct GridTask {
    VertexId start;
    VertexId goal;
};

using GridTasks = IdVector<AgentId, GridTask>;

}  // namespace chemin

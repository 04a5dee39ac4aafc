#pragma once

#include <functional>

#include "chemin/travellers.hpp"
#include "engine/grids/scenario.hpp"
#include "support/progress.hpp"

namespace chemin {

struct AgentsResult : api::AgentPlan {
    Grid grid;  ///< For a picture.
};

inline constexpr std::size_t kMostAgents = 20'000;

/// Paths on which no two agents meet. Throws `Error`.
AgentsResult plan_agents(const Scenario& scenario, const api::AgentOptions& options, Progress& progress);

}  // namespace chemin

#pragma once

#include "chemin/travellers.hpp"
#include "engine/assignment/assignment.hpp"
#include "engine/grids/agents.hpp"

// The installed results of many travellers, with their pictures if the options say `draw`.
namespace chemin {

api::AgentPlan with_picture(AgentsResult result, const api::AgentOptions& options);
api::Assignment with_picture(AssignmentResult result, const AssignOptions& options);

/// Moves a crowd, and keeps all its frames. Throws `Error`.
api::CrowdTracks track_crowd(const Scenario& scenario, const api::CrowdOptions& options, Progress& progress);

}  // namespace chemin

#pragma once

#include <functional>

#include "chemin/travellers.hpp"
#include "engine/grids/scenario.hpp"
#include "support/progress.hpp"

namespace chemin {

struct AgentPlace {
    AgentId agent;
    Vector place;
};

/// Takes the places of all who are on their way at a time, by agent. An agent's last place is its arrival.
using FrameSink = std::function<void(double seconds, std::span<const AgentPlace> frame)>;

struct CrowdResult {
    Grid grid;
    double seconds = 0;          ///< Until the last frame.
    std::vector<AgentId> stuck;  ///< Those who were left when nobody had got any further for a long time.
};

inline constexpr std::size_t kMostWalkers = 200'000;

/// Moves discs to their goals. Memory does not grow with the frames. Throws `Error` before the first frame.
CrowdResult move_crowd(const Scenario& scenario, const api::CrowdOptions& settings, const FrameSink& sink,
                       Progress& progress);

}  // namespace chemin

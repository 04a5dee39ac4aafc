#pragma once

#include <functional>

#include "engine/grids/scenario.hpp"
#include "support/progress.hpp"

namespace chemin {

struct AgentsOptions {
    /// For the whole call. By default 10, or no limit if there are `iterations`.
    std::optional<double> seconds{};
    std::optional<std::size_t> iterations{};  ///< With a seed, they give the same plan each time.
    std::uint64_t seed = 1;
    std::size_t threads = 1;
    /// Once this holds, the best plan so far is the result.
    std::function<bool()> is_interrupted = [] { return false; };
};

struct AgentsResult {
    Grid grid;
    std::vector<std::vector<Coordinate>> paths;  ///< Each agent's cell at each step, up to its arrival.
    std::int64_t cost = 0;                       ///< The sum of the arrivals.
    std::int64_t lower_bound = 0;                ///< That sum if each were alone.
    bool is_optimal = false;                     ///< Proved to be.
};

inline constexpr std::size_t kMostAgents = 20'000;

/// Paths on which no two agents meet. Throws `Error`.
AgentsResult plan_agents(const Scenario& scenario, const AgentsOptions& options, Progress& progress);

}  // namespace chemin

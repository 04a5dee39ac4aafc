#include "engine/grids/agents.hpp"

#include <fmt/core.h>

#include "engine/options/options.hpp"
#include "planning/agents/solver.hpp"
#include "routing/flow_field.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace chemin {
namespace {

void require_ways(const Scenario& scenario, const Graph& graph, const agents::Problem& problem) {
    for (const AgentId agent : problem.tasks().ids()) {
        if (problem.steps_alone(agent) < agents::GoalDistances::kFar) continue;
        const auto [start, goal] = problem.tasks()[agent];
        scenario.refuse(agent,
                        flow_field(graph, goal)[start].cost < kInfinity
                            ? fmt::format("needs more than the limit of {} steps", agents::GoalDistances::kFar - 1)
                            : "has no way to its goal, which proves that there is no plan");
    }
}

std::string explain(agents::Failure failure, const Budget& budget, double seconds) {
    if (failure == agents::Failure::impossible)
        return "there is no plan: it is proved that the agents cannot all get past each other";
    const std::string cause = failure == agents::Failure::out_of_memory ? "the search reached its limit of 2 GB"
                              : budget.is_interrupted()                 ? "the search was interrupted"
                                                        : fmt::format("time ran out after {} s", seconds);
    return fmt::format("no plan was found: {}, and one may still exist", cause);
}

}  // namespace

AgentsResult plan_agents(const Scenario& scenario, const api::AgentOptions& options, Progress& progress) {
    constexpr std::size_t kMostAgentsTimesBlocks = 400'000'000;
    const Stopwatch watch;
    const double seconds = options.seconds.value_or(options.iterations ? 1e9 : 10);
    Budget budget{seconds, options.iterations, options.seed,
                  std::clamp<std::size_t>(options.threads.value_or(thread_count()), 1, thread_count()),
                  stop_of(options)};
    option::check(options);
    const Network grid = open_grid(scenario, 4);
    GridTasks tasks = place_tasks(scenario, grid, kMostAgents);
    require_distinct(scenario, grid, tasks, &GridTask::goal, "ends");
    agents::Blocks blocks{grid};
    if (tasks.size() * blocks.size() > kMostAgentsTimesBlocks)
        throw Error{fmt::format("{} agents times {} blocks of 8 by 8 cells exceed the limit of {}", tasks.size(),
                                blocks.size(), kMostAgentsTimesBlocks)};

    progress.begin("distances");
    const agents::Problem problem{grid.graph, std::move(blocks), std::move(tasks), budget.threads};
    require_ways(scenario, grid.graph, problem);
    // A little is kept back for writing the plan.
    budget.seconds -= watch.seconds() + 0.01 + 2e-7 * static_cast<double>(problem.lower_bound());
    const auto outcome = agents::solve(problem, budget, progress);
    if (const auto* failure = std::get_if<agents::Failure>(&outcome)) throw Error{explain(*failure, budget, seconds)};

    const auto& [plan, is_optimal] = std::get<agents::Solution>(outcome);
    AgentsResult result{{{}, agents::sum_of_costs(plan), problem.lower_bound(), is_optimal}, *grid.grid};
    for (const agents::Path& path : plan) {
        std::vector<api::GridCell>& cells = result.paths.emplace_back();
        for (const VertexId cell : path) cells.push_back({grid.places[cell].x, grid.places[cell].y});
    }
    return result;
}

}  // namespace chemin

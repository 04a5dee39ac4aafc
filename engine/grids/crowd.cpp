#include "engine/grids/crowd.hpp"

#include <fmt/core.h>

#include "engine/options/options.hpp"
#include "planning/crowd/simulation.hpp"

namespace chemin {
namespace {

/// Only a disc that is wider than a cell can lack room in the middle of an open one.
void require_room(const Scenario& scenario, const crowd::Floor& floor, const GridTasks& tasks) {
    IdVector<VertexId, AgentId> starters(floor.graph().vertex_count());
    const int reach = static_cast<int>(2 * floor.radius());
    for (const AgentId agent : tasks.ids()) {
        const auto [start, goal] = tasks[agent];
        if (!floor.fits(start) || !floor.fits(goal))
            scenario.refuse(agent, fmt::format("{} too near a wall for a radius of {}",
                                               floor.fits(start) ? "ends" : "starts", floor.radius()));
        for (int down = -reach; down <= reach; ++down) {
            for (int right = -reach; right <= reach; ++right) {
                const VertexId cell = floor.grid().vertex_at(floor.place(start).x + right, floor.place(start).y + down);
                if (cell.valid() && starters[cell].valid() && std::hypot(right, down) < 2 * floor.radius())
                    scenario.refuse(agent, fmt::format("starts too near agent {} for a radius of {}",
                                                       starters[cell].value, floor.radius()));
            }
        }
        starters[start] = agent;
    }
}

}  // namespace

CrowdResult move_crowd(const Scenario& scenario, const api::CrowdOptions& settings, const FrameSink& sink,
                       Progress& progress) {
    option::check(settings);
    const Network grid = open_grid(scenario, 8);
    const GridTasks tasks = place_tasks(scenario, grid, kMostWalkers);
    const crowd::Floor floor{grid, settings.radius};
    require_room(scenario, floor, tasks);

    progress.begin("routes");
    crowd::Simulation simulation{floor, tasks, settings};
    for (const crowd::Walker& walker : simulation.walkers()) {
        if (walker.route.empty()) scenario.refuse(walker.agent, "has no way to its goal");
    }
    progress.begin("crowd");
    CrowdResult result{*grid.grid};
    std::vector<AgentPlace> frame;
    for (std::size_t step = 0; !simulation.walkers().empty() && !simulation.is_stuck(); ++step, simulation.step()) {
        frame.clear();
        for (const crowd::Walker& walker : simulation.walkers()) frame.push_back({walker.agent, walker.place});
        std::ranges::sort(frame, {}, &AgentPlace::agent);
        result.seconds = static_cast<double>(step) * settings.step;
        sink(result.seconds, frame);
        progress.reach(1 - static_cast<double>(frame.size()) / static_cast<double>(tasks.size()));
    }
    for (const crowd::Walker& walker : simulation.walkers()) result.stuck.push_back(walker.agent);
    std::ranges::sort(result.stuck);
    return result;
}

}  // namespace chemin

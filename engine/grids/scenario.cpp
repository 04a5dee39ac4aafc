#include "engine/grids/scenario.hpp"

#include <fmt/core.h>

#include "import/tile_grid.hpp"

namespace chemin {

Scenario Scenario::of(const std::filesystem::path& grid, std::span<const api::AgentTask> tasks) {
    Scenario scenario{grid, {}};
    for (const auto& [start, goal] : tasks) scenario.tasks.push_back({{start.x, start.y}, {goal.x, goal.y}});
    return scenario;
}

void Scenario::refuse(AgentId agent, std::string_view complaint) const {
    const std::string place = source.empty() ? "" : fmt::format("{}, line {}: ", source, tasks[agent.value].line);
    throw Error{fmt::format("{}agent {} {}", place, agent.value, complaint)};
}

Network open_grid(const Scenario& scenario, int neighbours) {
    return read_grid(scenario.grid, {.neighbours = neighbours, .swims = false});
}

GridTasks place_tasks(const Scenario& scenario, const Network& grid, std::size_t most) {
    if (scenario.tasks.empty() || scenario.tasks.size() > most)
        throw Error{fmt::format("there must be from 1 to {} agents, not {}", most, scenario.tasks.size())};
    const Grid::Rules& rules = grid.grid->rules;
    GridTasks tasks;
    const auto open_cell = [&](Coordinate cell, std::string_view verb) {
        const VertexId vertex = grid.grid->vertex_at(cell.x, cell.y);
        if (vertex.valid()) return vertex;
        const bool is_inside = cell.x >= 0 && cell.y >= 0 && cell.x < rules.width && cell.y < rules.height;
        scenario.refuse(AgentId{tasks.size()}, is_inside
                                                   ? fmt::format("{} in a wall, at {},{}", verb, cell.x, cell.y)
                                                   : fmt::format("{} at {},{}, outside the grid of {} by {} cells",
                                                                 verb, cell.x, cell.y, rules.width, rules.height));
    };
    for (const Scenario::Task& task : scenario.tasks)
        tasks.push_back({open_cell(task.start, "starts"), open_cell(task.goal, "ends")});
    require_distinct(scenario, grid, tasks, &GridTask::start, "starts");
    return tasks;
}

void require_distinct(const Scenario& scenario, const Network& grid, const GridTasks& tasks, VertexId GridTask::*end,
                      std::string_view verb) {
    IdVector<VertexId, AgentId> owners(grid.graph.vertex_count());
    for (const AgentId agent : tasks.ids()) {
        const Coordinate cell = grid.places[tasks[agent].*end];
        if (const AgentId other = std::exchange(owners[tasks[agent].*end], agent); other.valid())
            scenario.refuse(agent, fmt::format("{} at {},{}, as agent {} does", verb, cell.x, cell.y, other.value));
    }
}

}  // namespace chemin

#pragma once

#include <filesystem>
#include <span>

#include "chemin/travellers.hpp"
#include "graph/network.hpp"
#include "planning/grid_task.hpp"

namespace chemin {

/// Many travellers on a grid, as the user gives them. Agents are numbered from 0.
struct Scenario {
    struct Task {
        Coordinate start;  ///< A column and a row.
        Coordinate goal;
        std::size_t line = 0;  ///< In `source`.
    };

    std::filesystem::path grid;  ///< A Moving AI `.map` file.
    std::vector<Task> tasks;
    std::string source{};  ///< The file of the tasks, if any.

    static Scenario of(const std::filesystem::path& grid, std::span<const api::AgentTask> tasks);

    /// Throws an `Error` about an agent, with its place in the file.
    [[noreturn]] void refuse(AgentId agent, std::string_view complaint) const;
};

/// Water counts as a wall. Throws `Error`.
Network open_grid(const Scenario& scenario, int neighbours);

/// Throws `Error` unless there are from 1 to `most` tasks, between open cells, with no start twice.
GridTasks place_tasks(const Scenario& scenario, const Network& grid, std::size_t most);

/// Throws `Error` if two tasks have the same cell at one `end`, which `verb` names.
void require_distinct(const Scenario& scenario, const Network& grid, const GridTasks& tasks, VertexId GridTask::*end,
                      std::string_view verb);

}  // namespace chemin

#pragma once

#include <array>
#include <span>

#include "planning/agents/goal_distances.hpp"
#include "planning/grid_task.hpp"

// Multi-agent pathfinding: in each step, every agent waits or moves to one of four neighbours. No two may share a cell
// or swap cells. The cost of a plan is the sum of the steps at which the agents reach their goals for good.
namespace chemin::agents {

/// An agent's cell at each step, up to its arrival. It then stays.
using Path = std::vector<VertexId>;
using Plan = IdVector<AgentId, Path>;
/// Where all agents are at one step.
using Configuration = IdVector<AgentId, VertexId>;

inline Step arrival_of(const Path& path) { return static_cast<Step>(path.size()) - 1; }
inline VertexId cell_at(const Path& path, Step step) { return path[std::min(step, arrival_of(path))]; }
std::int64_t sum_of_costs(const Plan& plan);
Plan plan_of(std::span<const Configuration> steps);

/// The cells where an agent can be one step later.
class Moves {
public:
    void add(VertexId cell) { cells_[count_++] = cell; }

    std::size_t size() const { return count_; }
    VertexId* begin() { return cells_.data(); }
    VertexId* end() { return begin() + count_; }
    const VertexId* begin() const { return cells_.data(); }
    const VertexId* end() const { return begin() + count_; }
    /// Leaves out waiting, which comes first.
    std::span<const VertexId> neighbours() const { return {begin() + 1, end()}; }

private:
    std::array<VertexId, 5> cells_;
    std::uint32_t count_ = 0;
};

/// The grid and the tasks, with each agent's distances to its goal.
class Problem {
public:
    /// `blocks` must be those of the grid whose graph this is.
    Problem(const Graph& graph, Blocks blocks, GridTasks tasks, std::size_t threads);

    const Blocks& blocks() const { return blocks_; }
    std::size_t cell_count() const { return moves_.size(); }
    const Moves& moves(VertexId cell) const { return moves_[cell]; }
    const GridTasks& tasks() const { return tasks_; }
    Configuration starts() const;

    const GoalDistances& distances(AgentId agent) const { return distances_[agent]; }
    /// What a move adds to the agent's distance from its goal: -1, 0 or 1.
    Step distance_change(AgentId agent, VertexId from, VertexId to) const {
        return distances_[agent].change(blocks_[from], blocks_[to]);
    }
    bool leads_nearer(AgentId agent, VertexId from, VertexId to) const { return distance_change(agent, from, to) < 0; }
    Step steps_alone(AgentId agent) const { return distances_[agent].from_start; }
    /// No plan costs less.
    std::int64_t lower_bound() const;

private:
    Blocks blocks_;
    GridTasks tasks_;
    IdVector<VertexId, Moves> moves_;
    IdVector<AgentId, GoalDistances> distances_;
};

}  // namespace chemin::agents

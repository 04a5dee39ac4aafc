#include "planning/agents/problem.hpp"

#include "support/parallel.hpp"
#include "support/work_limit.hpp"

namespace chemin::agents {

std::int64_t sum_of_costs(const Plan& plan) {
    std::int64_t sum = 0;
    for (const Path& path : plan) sum += arrival_of(path);
    return sum;
}

Plan plan_of(std::span<const Configuration> steps) {
    Plan plan(steps.front().size());
    for (const AgentId agent : plan.ids()) {
        Path& path = plan[agent];
        for (const Configuration& cells : steps) path.push_back(cells[agent]);
        while (path.size() > 1 && path.back() == path[path.size() - 2]) path.pop_back();
    }
    return plan;
}

Problem::Problem(const Graph& graph, Blocks blocks, GridTasks tasks, std::size_t threads)
    : blocks_{std::move(blocks)}, tasks_{std::move(tasks)}, moves_(graph.vertex_count()), distances_(tasks_.size()) {
    for (const VertexId cell : moves_.ids()) {
        moves_[cell].add(cell);
        for (const Arc arc : graph.out[cell]) moves_[cell].add(arc.other);
    }
    // Blocks are numbered row by row, so this brings together goals that lie close.
    std::vector<AgentId> order;
    for (const AgentId agent : tasks_.ids()) order.push_back(agent);
    std::ranges::sort(order, {}, [&](AgentId agent) { return blocks_[tasks_[agent].goal].block; });
    constexpr std::size_t kBatch = 32;
    run_in_parallel(threads, [&](auto next) {
        for (std::size_t batch = next(); batch < (order.size() + kBatch - 1) / kBatch; batch = next()) {
            const auto agents =
                std::span{order}.subspan(batch * kBatch, std::min(kBatch, order.size() - batch * kBatch));
            WorkLimit::spend(agents.size() * blocks_.size());
            std::vector<GridTask> own;
            for (const AgentId agent : agents) own.push_back(tasks_[agent]);
            std::vector<GoalDistances> found = find_goal_distances(blocks_, own);
            for (std::size_t i = 0; i < agents.size(); ++i) distances_[agents[i]] = std::move(found[i]);
        }
    });
}

Configuration Problem::starts() const {
    Configuration cells;
    for (const GridTask& task : tasks_) cells.push_back(task.start);
    return cells;
}

std::int64_t Problem::lower_bound() const {
    std::int64_t sum = 0;
    for (const AgentId agent : tasks_.ids()) sum += steps_alone(agent);
    return sum;
}

}  // namespace chemin::agents

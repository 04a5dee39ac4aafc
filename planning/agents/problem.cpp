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

Problem::Problem(const Network& network, GridTasks tasks, std::size_t threads)
    : network_{network}, tasks_{std::move(tasks)}, moves_(network.graph.vertex_count()), distances_(tasks_.size()) {
    for (const VertexId cell : moves_.ids()) {
        moves_[cell].add(cell);
        for (const Arc arc : network.graph.out[cell]) moves_[cell].add(arc.other);
    }
    run_in_parallel(threads, [&](auto next) {
        std::vector<VertexId> queue(cell_count() + 1);
        for (AgentId agent{next()}; agent.value < tasks_.size(); agent = AgentId{next()}) {
            WorkLimit::spend(cell_count() / 8);
            measure_distances(agent, queue);
        }
    });
}

/// Breadth first. It is several times as quick as `flow_field`, whose entries are eight times as large.
void Problem::measure_distances(AgentId agent, std::span<VertexId> queue) {
    auto& distances = distances_[agent];
    distances.assign(cell_count(), kFar);
    distances[queue[0] = tasks_[agent].goal] = 0;
    for (std::size_t i = 0, end = 1; i < end && distances[queue[i]] + 1 < kFar; ++i) {
        const auto further = static_cast<std::uint16_t>(distances[queue[i]] + 1);
        for (const VertexId cell : moves_[queue[i]].neighbours()) {
            queue[end] = cell;
            end += distances[cell] == kFar ? 1 : 0;
            distances[cell] = std::min(distances[cell], further);
        }
    }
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

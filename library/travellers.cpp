#include "library/travellers.hpp"

#include "formats/input/scenario_file.hpp"
#include "formats/input/tntp.hpp"
#include "formats/svg/flow_picture.hpp"
#include "formats/svg/motion_picture.hpp"
#include "library/public_errors.hpp"
#include "library/request_conversion.hpp"
#include "support/parallel.hpp"

namespace chemin::api {
namespace {

Scenario scenario_of(const std::filesystem::path& grid, const std::vector<AgentTask>& tasks) {
    Scenario scenario{grid, {}};
    for (const auto& [start, goal] : tasks) scenario.tasks.push_back({{start.x, start.y}, {goal.x, goal.y}});
    return scenario;
}

AssignmentOptions assignment_options(const AssignOptions& options) {
    return {options.gap, options.distance_factor, options.toll_factor, core_count(),
            [&options] { return options.stop && options.stop(); }};
}

Assignment assignment_of(const AssignmentResult& result, const AssignOptions& options) {
    Assignment converted{{}, result.gap, result.total_cost, result.unserved};
    for (const auto& [from, to, flow, cost, free_cost, capacity] : result.links)
        converted.links.push_back({from, to, flow, cost, free_cost, capacity});
    for (const auto& [from, to, km_per_hour] : result.speeds)
        converted.speeds.push_back({static_cast<std::int64_t>(from), static_cast<std::int64_t>(to), *km_per_hour});
    if (options.draw) converted.svg = draw_flows(result, options.nodes);
    return converted;
}

}  // namespace

std::vector<AgentTask> read_tasks(const std::filesystem::path& file, std::optional<std::size_t> count) {
    std::vector<AgentTask> tasks;
    for (const auto& [start, goal, line] : with_public_errors([&] { return read_scenario({}, file, count).tasks; }))
        tasks.push_back({{start.x, start.y}, {goal.x, goal.y}});
    return tasks;
}

AgentPlan plan_agents(const std::filesystem::path& grid, const std::vector<AgentTask>& tasks,
                      const AgentOptions& options) {
    const AgentsResult result = with_public_errors([&] {
        Progress unseen;
        return chemin::plan_agents(
            scenario_of(grid, tasks),
            {options.seconds, options.iterations, options.seed, options.threads.value_or(core_count()),
             [&] { return options.stop && options.stop(); }},
            unseen);
    });
    AgentPlan plan{{}, result.cost, result.lower_bound, result.is_optimal, options.draw ? draw_agents(result) : ""};
    for (const std::vector<Coordinate>& path : result.paths) {
        plan.paths.emplace_back();
        for (const Coordinate cell : path) plan.paths.back().push_back({cell.x, cell.y});
    }
    return plan;
}

CrowdTracks move_crowd(const std::filesystem::path& grid, const std::vector<AgentTask>& tasks,
                       const CrowdOptions& options) {
    const crowd::Settings settings{options.radius, options.speed, options.step, !options.shortest_paths};
    CrowdTracks moved;
    moved.tracks.resize(tasks.size());
    MotionPicture picture;
    const auto take_frame = [&](double /*seconds*/, std::span<const AgentPlace> frame) {
        for (const auto& [agent, place] : frame) moved.tracks[agent.value].push_back({place.x, place.y});
        if (options.draw) picture.add(frame);
    };
    Progress unseen;
    const CrowdResult result =
        with_public_errors([&] { return chemin::move_crowd(scenario_of(grid, tasks), settings, take_frame, unseen); });
    for (const AgentId agent : result.stuck) moved.stuck.push_back(agent.value);
    if (options.draw) moved.svg = picture.svg(result.grid, crowd_style(settings));
    return moved;
}

Assignment assign(const std::filesystem::path& network, const std::filesystem::path& trips,
                  const AssignOptions& options) {
    return with_public_errors([&] {
        Progress unseen;
        return assignment_of(assign_traffic(read_tntp(network, trips), assignment_options(options), unseen), options);
    });
}

Assignment assign_on_roads(const Engine& engine, const std::vector<Trips>& trips, const AssignOptions& options,
                           const Request& request) {
    std::vector<Place> ends;
    std::vector<double> counts;
    for (const auto& [from, to, count] : trips) {
        ends.insert(ends.end(), {from, to});
        counts.push_back(count);
    }
    return with_public_errors([&] {
        Progress unseen;
        return assignment_of(assign_traffic(engine, engine_request(Service::batch, ends, request), counts,
                                            assignment_options(options), unseen),
                             options);
    });
}

}  // namespace chemin::api

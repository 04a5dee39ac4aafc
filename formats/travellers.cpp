#include "formats/travellers.hpp"

#include "engine/grids/crowd.hpp"
#include "formats/svg/flow_picture.hpp"
#include "formats/svg/motion_picture.hpp"

namespace chemin {

api::AgentPlan with_picture(AgentsResult result, const api::AgentOptions& options) {
    if (options.draw) result.svg = draw_agents(result);
    return std::move(static_cast<api::AgentPlan&>(result));
}

api::Assignment with_picture(AssignmentResult result, const AssignOptions& options) {
    if (options.draw) result.svg = draw_flows(result, options.nodes);
    return std::move(static_cast<api::Assignment&>(result));
}

api::CrowdTracks track_crowd(const Scenario& scenario, const api::CrowdOptions& options, Progress& progress) {
    api::CrowdTracks moved;
    moved.tracks.resize(scenario.tasks.size());
    MotionPicture picture;
    const auto take_frame = [&](double /*seconds*/, std::span<const AgentPlace> frame) {
        for (const auto& [agent, place] : frame) moved.tracks[agent.value].push_back({place.x, place.y});
        if (options.draw) picture.add(frame);
    };
    const CrowdResult result = move_crowd(scenario, options, take_frame, progress);
    for (const AgentId agent : result.stuck) moved.stuck.push_back(agent.value);
    if (options.draw) moved.svg = picture.svg(result.grid, crowd_style(options));
    return moved;
}

}  // namespace chemin

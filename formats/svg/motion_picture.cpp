#include "formats/svg/motion_picture.hpp"

#include <fmt/format.h>

#include "formats/svg/grid_picture.hpp"

namespace chemin {

void MotionPicture::add(std::span<const AgentPlace> frame) {
    constexpr std::size_t kMostPlaces = 500'000;
    const bool is_kept = frames_++ % stride_ == 0;
    for (const auto& [agent, place] : frame) {
        if (agent.value >= tracks_.size()) tracks_.resize(agent.value + 1);
        tracks_[agent].last = place;
        if (is_kept) tracks_[agent].places.push_back(place);
    }
    kept_ += is_kept ? frame.size() : 0;
    if (kept_ > kMostPlaces) thin_out();
}

void MotionPicture::thin_out() {
    stride_ *= 2;
    kept_ = 0;
    for (Track& track : tracks_) {
        for (std::size_t i = 0; 2 * i < track.places.size(); ++i) track.places[i] = track.places[2 * i];
        track.places.resize((track.places.size() + 1) / 2);
        kept_ += track.places.size();
    }
}

/// Each disc is drawn at its start, and moved from there. So a viewer that cannot animate still shows the crowd.
std::string MotionPicture::svg(const Grid& grid, const Style& style) const {
    constexpr double kLongestSeconds = 90;
    const double per_frame = std::min(style.seconds_per_frame, kLongestSeconds / static_cast<double>(frames_));
    const double per_place = per_frame * static_cast<double>(stride_);
    const double whole = per_frame * static_cast<double>(frames_) + per_place + 1;
    std::string content = fmt::format(
        "<g><animate id='run' attributeName='opacity' values='1;1' begin='0s;run.end' dur='{:.3f}s'/></g>\n", whole);
    for (const Track& track : tracks_) {
        const Vector start = track.places.front();
        const Vector way = track.last - start;
        std::string moves;
        for (const Vector place : track.places)
            moves += fmt::format("{:g},{:g};", std::round((place.x - start.x) * 20) / 20 + 0.0,
                                 std::round((place.y - start.y) * 20) / 20 + 0.0);
        const double seconds = std::max(per_place * static_cast<double>(track.places.size()), 0.001);
        // The hue tells the direction from the start to the goal.
        content += fmt::format(
            "<circle cx='{:g}' cy='{:g}' r='{:g}' fill='hsl({:.0f},70%,45%)'><animateMotion begin='run.begin' "
            "dur='{:.3f}s' fill='freeze' calcMode='linear' values='{}{:.2f},{:.2f}'/>",
            start.x, start.y, style.radius, std::atan2(way.y, way.x) / kRadiansPerDegree + 380, seconds, moves, way.x,
            way.y);
        if (!style.stays_at_goal)
            content +=
                fmt::format("<set attributeName='opacity' to='0' begin='run.begin+{:.3f}s' end='run.end'/>", seconds);
        content += "</circle>\n";
    }
    return grid_svg(grid, content);
}

std::string draw_agents(const AgentsResult& result) {
    MotionPicture picture;
    std::vector<AgentPlace> frame;
    for (std::size_t step = 0; step == 0 || !frame.empty(); ++step) {
        frame.clear();
        for (std::size_t agent = 0; agent < result.paths.size(); ++agent) {
            const std::vector<api::GridCell>& path = result.paths[agent];
            if (step < path.size()) frame.push_back({AgentId{agent}, {path[step].x + 0.5, path[step].y + 0.5}});
        }
        picture.add(frame);
    }
    return picture.svg(result.grid, {.radius = 0.35, .seconds_per_frame = 0.3, .stays_at_goal = true});
}

}  // namespace chemin

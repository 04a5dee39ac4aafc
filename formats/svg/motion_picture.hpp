#pragma once

#include "engine/grids/agents.hpp"
#include "engine/grids/crowd.hpp"

namespace chemin {

/// An SVG animation of discs on a grid. It keeps only every so many frames of a long or crowded run, so that a browser
/// can play it.
class MotionPicture {
public:
    struct Style {
        double radius = 0;
        double seconds_per_frame = 0;  ///< On the screen. A long run is played faster.
        bool stays_at_goal = false;
    };

    /// Takes the frames in turn. An agent must be in each frame up to its last.
    void add(std::span<const AgentPlace> frame);
    std::string svg(const Grid& grid, const Style& style) const;

private:
    struct Track {
        std::vector<Vector> places;  ///< In every `stride_`th frame.
        Vector last;
    };

    void thin_out();

    IdVector<AgentId, Track> tracks_;
    std::size_t frames_ = 0;
    std::size_t stride_ = 1;
    std::size_t kept_ = 0;
};

std::string draw_agents(const AgentsResult& result);

inline MotionPicture::Style crowd_style(const api::CrowdOptions& settings) {
    return {settings.radius, settings.step / 3, false};
}

}  // namespace chemin

#include "engine/guidance/guided_step.hpp"

namespace chemin {

GuidedStep GuidedStep::of(const Roads& roads, const Leg& leg, const Step& step, Instruction told) {
    // The last road alone may be a slow stub, and the mean of a step counts its waits.
    constexpr Length kApproach{5000};
    double speed = 1;
    Length driven;
    for (std::size_t i = step.last; i > step.first && driven < kApproach; --i) {
        const Traversal& traversal = leg.traversals[i - 1];
        driven += traversal.to - traversal.from;
        speed = std::max(speed, roads.length(traversal.directed).units() /
                                    roads.attributes(traversal.directed).duration.get().units());
    }
    told.line = {};
    return {told, speed, step.used.length.units()};
}

bool is_followed_closely(std::span<const GuidedStep> steps, std::size_t index) {
    constexpr double kCloseSeconds = 10;
    // The exit of a roundabout has been told with its entry.
    return index + 1 < steps.size() && !leaves_roundabout(steps[index + 1].told.maneuver) &&
           steps[index].metres < kCloseSeconds * steps[index].metres_per_second;
}

bool enters_roundabout(const Maneuver& maneuver) {
    using enum ManeuverType;
    return maneuver.type == roundabout || maneuver.type == rotary || maneuver.type == roundabout_turn;
}

bool leaves_roundabout(const Maneuver& maneuver) {
    return maneuver.type == ManeuverType::exit_roundabout || maneuver.type == ManeuverType::exit_rotary;
}

}  // namespace chemin

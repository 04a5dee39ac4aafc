#pragma once

#include <span>

#include "chemin/results.hpp"
#include "routing/directions/instruction.hpp"

namespace chemin {

/// What voice and banners need of a step, beside its reply.
struct GuidedStep {
    static GuidedStep of(const Roads& roads, const Leg& leg, const Step& step, Instruction told);

    Instruction told;          ///< Without its line.
    double metres_per_second;  ///< On the way to its end, where nothing holds one up.
    double metres;
};

/// Whether the maneuver after that of `steps[index]` comes so soon that both are told at once.
bool is_followed_closely(std::span<const GuidedStep> steps, std::size_t index);

bool enters_roundabout(const Maneuver& maneuver);
bool leaves_roundabout(const Maneuver& maneuver);

}  // namespace chemin

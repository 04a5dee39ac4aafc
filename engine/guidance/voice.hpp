#pragma once

#include "engine/guidance/guided_step.hpp"
#include "engine/guidance/spoken_distances.hpp"

namespace chemin {

/// Gives each step of a leg what is said along it, which is about the next one's maneuver. `docs/directions.md` has the
/// rules. `language` must be one of `kLanguages`.
void add_voice_instructions(std::span<api::RouteStep> steps, std::span<const GuidedStep> guided,
                            std::string_view language, VoiceUnits units);

}  // namespace chemin

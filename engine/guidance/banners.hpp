#pragma once

#include "engine/guidance/guided_step.hpp"

namespace chemin {

/// Gives each step of a leg what is shown along it, which is about the next one's maneuver. The steps must have their
/// sentences. `language` must be one of `kLanguages`.
void add_banner_instructions(std::span<api::RouteStep> steps, std::span<const GuidedStep> guided,
                             std::string_view language);

}  // namespace chemin

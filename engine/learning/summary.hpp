#pragma once

#include "engine/learning/speed_model.hpp"
#include "import/speeds/learnt_speeds.hpp"

namespace chemin {

/// What a model makes of the roads in the region of its drives. It has all of them, since the map may itself be a
/// learnt one. Roads share up to a thousand curves. Without `has_curves` it is quicker, and holds only an ordinary day.
LearntSpeeds summarize(const SpeedModel& model, bool has_curves);

}  // namespace chemin

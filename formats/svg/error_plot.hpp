#pragma once

#include <string>

#include "engine/learning/learn.hpp"

namespace chemin {

/// The predicted against the true durations of the trips that were kept back, before learning and after.
std::string plot_errors(const LearningResult& result);

}  // namespace chemin

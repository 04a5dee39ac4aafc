#pragma once

#include <string>

#include "routing/directions/steps.hpp"

namespace chemin {

/// A step as one English sentence, without its full stop.
std::string word_step(const Roads& roads, const Step& step);

}  // namespace chemin

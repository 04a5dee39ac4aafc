#pragma once

#include <optional>
#include <vector>

#include "routing/route.hpp"

// The heights along routes. The roads must have heights.
namespace chemin {

/// In metres above the sea. Nothing where the rasters had none.
using Height = std::optional<double>;

/// One for each point of the leg's line, and of the route's.
std::vector<Height> heights_of(const Roads& roads, const Leg& leg);
std::vector<Height> heights_of(const Roads& roads, const Route& route);

/// In metres.
struct Climb {
    double ascent = 0;
    double descent = 0;
};

/// A dip or a bump below `noise` is left out. The ascent less the descent is the last height less the first, unless
/// some are unknown: the way there and back counts as flat.
Climb climb_along(std::span<const Height> heights, double noise);

Climb climb_of(const Roads& roads, const Route& route);

}  // namespace chemin

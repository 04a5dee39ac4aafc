#pragma once

#include "import/profile.hpp"
#include "import/speeds/hourly_paces.hpp"
#include "import/speeds/speed_history.hpp"

namespace chemin {

/// Gives the roads their curves: the speeds of `history`, and `paces` for the hours and segments that it leaves out.
/// Returns how many of its segments the roads have. Its speeds are capped at `top_speed`, in km/h.
std::size_t add_usual_speeds(Roads& roads, const HourlyPaces& paces, const SpeedHistory& history = {},
                             double top_speed = std::numeric_limits<double>::infinity());

/// The paces that `add_usual_speeds` has stored.
HourlyPaces hourly_paces_of(const Roads& roads);

}  // namespace chemin

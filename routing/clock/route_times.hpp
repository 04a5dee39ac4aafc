#pragma once

#include "routing/route.hpp"

namespace chemin {

/// Works out what a leg uses if it leaves at `departure`. The costing must have a clock.
void time_leg(const Costing& costing, Leg& leg, Instant departure);

/// Gives a route of one leg the request's departure, or about the last that is in time. False if a road is closed then.
bool drive_by_clock(const Costing& costing, Route& route);

/// If the request has a clock, lets each leg leave when the one before it arrives. A route that has no departure yet
/// gets the request's, or the last second that is in time.
void set_times(const Costing& costing, Route& route);

}  // namespace chemin

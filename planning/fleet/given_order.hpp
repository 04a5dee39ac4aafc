#pragma once

#include "planning/fleet/itinerary.hpp"

// VROOM's plan mode: the order of the steps is given, and only their times are chosen.
namespace chemin::fleet {

struct GivenStep {
    Event::Kind kind = Event::Kind::task;
    Stop stop{};
    std::size_t pause = 0;  ///< Of a break: its index among the vehicle's.
    Window bounds{};        ///< On its beginning. They always hold, where any window may be missed.
};

/// Misses the windows by as few seconds as it can in all, and then takes as little time as it can. The first step is
/// the start, and the last is the end. Nothing if the bounds cannot hold. Throws `Refusal` if there are too many steps.
std::optional<Itinerary> follow_given_order(const Problem& problem, VehicleId id, std::span<const GivenStep> steps,
                                            const Driver& driver);

}  // namespace chemin::fleet

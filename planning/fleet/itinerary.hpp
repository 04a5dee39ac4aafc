#pragma once

#include <functional>

#include "planning/fleet/schedule.hpp"

namespace chemin::fleet {

/// A leg as a vehicle really drives it, with `kNever` if it has no way then. Many threads may ask at once.
using Driver = std::function<Leg(VehicleId vehicle, LocationId from, LocationId to, Duration departure)>;

/// Takes the legs from the tables. The problem must outlive it.
Driver driver_by_tables(const Problem& problem);

struct Violation {
    Rule rule = Rule::road;
    Duration by{};  ///< For `delay` and `lead_time`.
};

struct Step : Event {
    std::size_t visit = 0;  ///< Its own or, on the road, the next.
    Stop stop{};            ///< Likewise.
    std::size_t pause = 0;  ///< Of a break: its index among the vehicle's.
    Length distance{};      ///< Since the start.
    Amount load{};          ///< After the step.
    std::vector<Violation> violations{};
};

/// One vehicle's day, with its times. That of an idle one has no steps.
struct Itinerary {
    struct Drive {
        LocationId from;
        LocationId to;
        Duration departure;  ///< The time for which the leg was driven.
        Leg leg;
    };

    Stops stops{};
    std::vector<Step> steps{};
    std::vector<Drive> drives{};
    Tally tally{};
    Leg travel{};     ///< The sum of the legs.
    double cost = 0;  ///< By the vehicle's rates, with lateness.
    std::vector<std::size_t> missing_breaks{};

    /// The first step that breaks a rule, or null.
    const Step* first_fault() const;
};

using Itineraries = IdVector<VehicleId, Itinerary>;

/// Drives the stops with that timing, and notes the rules that this breaks. `vehicle` stands in for the one of `id`.
/// It ends at a leg without a way.
Itinerary follow(const Problem& problem, VehicleId id, const Vehicle& vehicle, std::span<const Stop> stops,
                 const Timing& timing, const Driver& driver);

/// Notes anew which of the rules of `vehicle` each step breaks.
void find_violations(const Problem& problem, const Vehicle& vehicle, Itinerary& itinerary);

/// What the search minimises, as the plan is driven.
double objective_of(const Problem& problem, const Itineraries& itineraries);

}  // namespace chemin::fleet

#pragma once

#include "planning/fleet/itinerary.hpp"
#include "planning/fleet/search.hpp"

namespace chemin::fleet {

/// Tables by the hour, or with estimates for far legs, are not exact. This drives each tour, teaches the tables what
/// they got wrong, and mends what is late. The arguments must outlive it.
class Mender {
public:
    Mender(Problem& problem, const Driver& driver) : problem_{problem}, driver_{driver}, scheduler_{problem} {}

    /// The result keeps all rules as it is driven, and may lack some orders for that.
    Itineraries drive(Plan plan);
    /// Finds new places for the orders that the last `drive` took out. Each gets a few tries, and more while
    /// `has_time`.
    void serve_again(Itineraries& itineraries, Search& search, const Model& model,
                     const std::function<bool()>& has_time);

private:
    Itinerary try_driving(Scheduler& scheduler, VehicleId id, std::span<const Stop> stops, std::size_t failures) const;
    void learn(VehicleId id, const Itinerary& itinerary);
    bool confirm(Draft& draft, Itineraries& itineraries);

    Problem& problem_;
    const Driver& driver_;
    Scheduler scheduler_;
    std::vector<TaskId> dropped_;
};

/// Its stops.
Plan plan_of(const Itineraries& itineraries);

}  // namespace chemin::fleet

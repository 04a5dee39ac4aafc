#pragma once

#include "chemin/journeys.hpp"
#include "engine/transit/streets.hpp"

namespace chemin {

/// Where a journey begins or ends: at a place, or at any of some platforms.
struct JourneyEnd {
    api::JourneyStop point;
    std::optional<Waypoint> waypoint{};
    std::optional<transit::Doorstep> doorstep{};  ///< On the streets of that end's leg.
    std::vector<transit::StopId> platforms{};
};

/// A leg before, between or after rides, or all the way. Of each pair, the first is its start.
struct StreetLeg {
    const Streets* streets = nullptr;  ///< Null where no leg is needed.
    transit::Time departure{};
    transit::Seconds time{};  ///< With parking.
    BothWays<transit::DoorId> doors{};
    std::optional<Route> route{};  ///< Without one, it is drawn straight.
};

/// A journey with the ways of its legs.
struct JourneyPlan {
    std::vector<transit::Ride> rides{};
    std::vector<StreetLeg> street_legs{};  ///< One more than there are rides.

    transit::Time departure() const { return street_legs.front().departure; }
    transit::Time arrival() const { return street_legs.back().departure + street_legs.back().time; }
    transit::Seconds duration() const { return transit::Seconds{arrival() - departure()}; }
    std::size_t transfers() const { return transit::count_transfers(rides); }
};

}  // namespace chemin

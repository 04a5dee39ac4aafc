#pragma once

#include "engine/fleet/result.hpp"
#include "engine/fleet/spots.hpp"

namespace chemin {

/// The spot of each place of a table. Nothing where it has no road.
using Spots = IdVector<fleet::LocationId, std::optional<Spot>>;

/// The map as the vehicles with one set of options drive on it. Threads may share it.
class VehicleRoads {
public:
    /// `places` must outlive it, and are all those of the problem. About `legs` will be driven. Throws `Refusal`.
    VehicleRoads(const Transaction& map, const Request& options, const std::optional<FleetDate>& date, Places places,
                 std::size_t legs);

    Query& query() { return query_; }
    const Costing& costing() const { return query_.costing(); }
    const Method& method() const { return method_; }
    /// Whether a vehicle leaves a stop in the direction in which it came.
    bool continues_straight() const {
        return continues_straight_.value_or(costing().roads().vehicle.continue_straight);
    }
    /// Of a time of the problem, which must have a date.
    Instant instant(Duration time) const { return Instant{} + from_seconds(date_.value().timestamp(0)) + time; }

    /// As `route` finds it for that departure.
    std::optional<Route> drive(const Spot& from, const Spot& to, Duration departure) const;

private:
    std::optional<FleetDate> date_;
    std::optional<bool> continues_straight_;
    Request request_;
    Query query_;
    Method method_;
};

/// The day on the clock at `place`: that of `date`, or else of a timestamp. Throws `Refusal`.
FleetDate find_fleet_date(const Transaction& map, const std::string& profile, Coordinate place, const std::string& date,
                          std::optional<std::int64_t> timestamp);

}  // namespace chemin

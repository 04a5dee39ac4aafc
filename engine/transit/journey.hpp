#pragma once

#include "engine/results.hpp"

namespace chemin {

/// Its texts lie in the snapshot that it holds.
struct JourneyResult : Result {
    /// A stop, or else one of the request's coordinates.
    struct Point {
        Coordinate location;
        std::string id{};  ///< As `stops` takes it. Empty for a coordinate.
        std::string_view name{};
        std::string_view platform{};
    };

    struct Call : Point {
        Instant arrival{};
        Instant departure{};
    };

    struct Leg {
        std::string_view mode;  ///< `walk`, `bike` or `car`; or the vehicle, such as `bus`.
        Point from;
        Point to;
        Instant departure{};
        Instant arrival{};
        std::vector<Coordinate> line{};
        double distance = 0;

        // Only on a vehicle.
        std::vector<Call> calls{};  ///< With both ends.
        std::string_view line_name{};
        std::string_view long_name{};
        std::string_view headsign{};
        std::string_view agency{};
        std::string_view colour{};
        std::string_view route_id{};
        std::string_view trip_id{};
    };

    struct Journey {
        Instant departure;
        Instant arrival;
        std::size_t transfers = 0;
        std::vector<Leg> legs{};
    };

    std::vector<Journey> journeys{};  ///< By rising number of changes; at least one.
    /// For each of the request's coordinates, where it meets its streets.
    struct Meeting {
        Coordinate location;
        std::string_view name;
        double distance;
    };
    std::vector<Meeting> waypoints{};
};

}  // namespace chemin

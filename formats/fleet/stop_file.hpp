#pragma once

#include "engine/fleet/request.hpp"

// Every complaint is an `Error`.
namespace chemin {

class Transaction;

/// Vehicles that are all alike, and begin and end at one depot.
struct SimpleFleet {
    std::size_t vehicles = 1;
    std::optional<double> capacity{};  ///< Without a column of demands, it counts stops.
    Coordinate depot{};
    fleet::Window shift{};
    Duration service{};  ///< At a stop that names none.
    Request travel{};
};

struct StopFile {
    FleetRequest request;
    std::vector<std::string> unread_columns{};
};

/// Reads CSV with `lon,lat` and, where they are, `id` or `name`, `demand`, `pickup`, `service`, `earliest`, `latest`
/// and `priority`. With a map, a stop may have an address in place of `lon,lat`.
StopFile parse_stops(std::string_view text, std::string_view source, const SimpleFleet& vans,
                     const Transaction* map = nullptr);

/// `08:00-17:00`.
fleet::Window parse_shift(std::string_view text);

}  // namespace chemin

#pragma once

#include <functional>
#include <map>

#include "planning/fleet/problem.hpp"
#include "routing/weights/request_weights.hpp"

namespace chemin {

/// On the map, in the request's own matrices, or both.
struct FleetLocation {
    std::optional<Coordinate> coordinate{};
    std::optional<std::size_t> index{};
    std::string path{};  ///< How a complaint names it, such as `jobs[3].location`.

    bool is_given() const { return coordinate || index; }
};

/// What the user calls a task, a vehicle or a break.
struct FleetLabel {
    std::uint64_t id = 0;
    std::string description{};
};

using api::FleetOptions;

inline constexpr double kUsualFleetSeconds = 10;

/// Those that are given in `first`, and for the rest those of `fallback`.
inline FleetOptions merged(const FleetOptions& first, const FleetOptions& fallback) {
    const auto either = [&](auto field) { return first.*field ? first.*field : fallback.*field; };
    return {either(&FleetOptions::seconds),  either(&FleetOptions::iterations), either(&FleetOptions::seed),
            either(&FleetOptions::geometry), either(&FleetOptions::threads),    either(&FleetOptions::stop)};
}

/// A problem whose places are not yet numbered, and whose tables may still have to be found on the map.
struct FleetRequest {
    static constexpr std::size_t kMostTasks = 20'000;
    static constexpr std::size_t kMostVehicles = 5000;
    /// Over all tables, of which each vehicle with a profile or options of its own needs one.
    static constexpr std::size_t kMostCells = 200'000'000;

    struct Task : FleetLabel {
        fleet::Task rules{};
        FleetLocation location{};
    };

    struct Vehicle : FleetLabel {
        fleet::Vehicle rules{};
        std::string path{};
        FleetLocation start{};
        FleetLocation end{};
        std::vector<FleetLabel> breaks{};
        std::vector<fleet::TaskId> first_plan{};
    };

    /// How some vehicles travel: by own matrices, in which location index i is place i + 1, and for what those lack, on
    /// the map.
    struct Travel {
        Request on_map{};
        fleet::TravelTable own{};
    };

    IdVector<fleet::TaskId, Task> tasks{};
    IdVector<fleet::VehicleId, Vehicle> vehicles{};
    IdVector<fleet::TableId, Travel> travels{};
    /// Amounts are counted in this part of the user's unit.
    std::int64_t parts_of_unit = 1;
    FleetOptions options{};
};

/// Under `cheapest`, a table's costs are in this part of a unit of money, and a vehicle's rates in hundredths.
inline constexpr double kFleetPriceParts = 10'000;

/// What a vehicle pays unless it says otherwise: 1 for each second, metre or hundredth of money, or what its own matrix
/// of costs says.
inline fleet::Rates usual_rates(const FleetRequest::Travel& travel) {
    if (!travel.own.costs.empty()) return {.per_hour = 0, .per_cost = 1};
    switch (travel.on_map.metric) {
        case Metric::shortest: return {.per_hour = 0, .per_km = 1000};
        case Metric::cheapest: return {.per_hour = 0, .per_cost = 100 / kFleetPriceParts};
        default: return {};
    }
}

}  // namespace chemin

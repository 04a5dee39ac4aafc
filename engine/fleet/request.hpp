#pragma once

#include <functional>
#include <map>

#include "engine/request.hpp"
#include "planning/fleet/problem.hpp"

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

struct FleetOptions {
    static constexpr double kUsualSeconds = 10;

    std::optional<double> seconds{};  ///< By default `kUsualSeconds` or, with `iterations`, as long as those take.
    std::optional<std::size_t> iterations{};
    std::optional<std::uint64_t> seed{};
    std::optional<bool> geometry{};
    std::optional<std::size_t> threads{};  ///< At most; by default all cores.

    /// Those that are given here, and for the rest those of `fallback`.
    FleetOptions or_else(const FleetOptions& fallback) const {
        const auto either = [&](auto field) { return this->*field ? this->*field : fallback.*field; };
        return {either(&FleetOptions::seconds), either(&FleetOptions::iterations), either(&FleetOptions::seed),
                either(&FleetOptions::geometry), either(&FleetOptions::threads)};
    }
};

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
    switch (travel.on_map.options.metric) {
        case Metric::shortest: return {.per_hour = 0, .per_km = 1000};
        case Metric::cheapest: return {.per_hour = 0, .per_cost = 100 / kFleetPriceParts};
        default: return {};
    }
}

}  // namespace chemin

#pragma once

#include <functional>
#include <map>

#include "engine/fleet/step.hpp"
#include "routing/weights/request_weights.hpp"

namespace chemin {

using api::FleetOptions;

inline constexpr double kUsualFleetSeconds = 10;
/// A time from 2001 on is a timestamp.
inline constexpr Duration kFirstTimestamp{std::int64_t{1'000'000'000} * Duration::kPerUnit};

/// Those that are given in `first`, and for the rest those of `fallback`.
FleetOptions merged(const FleetOptions& first, const FleetOptions& fallback);

/// A problem whose places are not yet numbered, and whose tables may still have to be found on the map.
struct FleetRequest {
    static constexpr std::size_t kMostTasks = 50'000;
    static constexpr std::size_t kMostVehicles = 20'000;
    /// Over all tables, of which each vehicle with a profile or options of its own needs one.
    static constexpr std::size_t kMostCells = 200'000'000;

    struct Task : FleetLabel {
        fleet::Task rules{};
        FleetLocation location{};
        bool is_done = false;                       ///< When planning again, if the request `names_done`.
        std::optional<FleetStep::Type> shown_as{};  ///< Where that is not the kind of its rules.
        fleet::VehicleId holder{};                  ///< The vehicle that has its goods on board.

        FleetStep::Type type() const { return shown_as.value_or(static_cast<FleetStep::Type>(rules.kind)); }
    };

    /// A step of a plan that the user gives.
    struct GivenStep : FleetStep {
        fleet::TaskId task{};    ///< Invalid if the problem no longer has it. A transfer has the one of its goods.
        std::size_t pause = 0;   ///< Of a break: its index, or the number of breaks if the vehicle no longer has it.
        fleet::Window bounds{};  ///< In the plan mode.
    };

    /// What is known of a vehicle when planning again.
    struct State {
        FleetLocation position{};
        std::optional<bool> is_broken{};
    };

    struct Vehicle : FleetLabel {
        fleet::Vehicle rules{};
        std::string path{};
        FleetLocation start{};
        FleetLocation end{};
        std::vector<FleetLocation> depots{};  ///< For reloading.
        std::vector<FleetLabel> breaks{};
        std::vector<GivenStep> steps{};  ///< A first plan, the order of the plan mode, or the earlier plan.
        State state{};
        std::optional<double> price_of_steps{};  ///< In the earlier plan.

        /// If the breaks cannot be taken as they are listed, those with windows go by when they are over.
        void order_breaks();
    };

    /// How some vehicles travel: by own matrices, in which location index i is place i + 1, and for what those lack, on
    /// the map.
    struct Travel {
        Request on_map{};
        fleet::TravelTable own{};
    };

    /// For planning again during the day.
    struct Day {
        Duration now;
        double cost_per_task = 0;  ///< In the earlier plan.
        std::string date{};        ///< Likewise.
    };

    IdVector<fleet::TaskId, Task> tasks{};
    IdVector<fleet::VehicleId, Vehicle> vehicles{};
    IdVector<fleet::TableId, Travel> travels{};
    std::shared_ptr<const fleet::Cells> cells{};  ///< For own matrices that are not dense.
    std::optional<Day> day{};
    bool names_done = false;  ///< Otherwise all is done that the earlier plan has begun by now.
    /// Amounts are counted in this part of the user's unit.
    std::int64_t parts_of_unit = 1;
    std::vector<std::string> columns{};         ///< Of a spreadsheet, which the plan repeats.
    std::vector<std::string> unread_columns{};  ///< Of a spreadsheet of vehicles.
    FleetOptions options{};

    /// A job that must follow itself, through others, if there is one.
    std::optional<fleet::TaskId> find_cycle() const;
};

/// Under `cheapest`, a table's costs are in this part of a unit of money, and a vehicle's rates in hundredths.
inline constexpr double kFleetPriceParts = 10'000;

/// What a vehicle pays unless it says otherwise: what its own matrix of costs says, or 1 for each second, metre or
/// hundredth of money. In a fleet of several metrics all pay for seconds, so that their costs have a sum.
fleet::Rates usual_rates(const FleetRequest& request, fleet::TableId table);

}  // namespace chemin

#pragma once

#include <algorithm>
#include <optional>

#include "planning/fleet/travel_table.hpp"

// A vehicle routing problem, in the terms of VROOM.
namespace chemin::fleet {

using TaskId = Id<struct FleetTaskTag>;
using VehicleId = Id<struct FleetVehicleTag>;
using TableId = Id<struct FleetTableTag>;
/// What VROOM calls a vehicle's `type`. It decides how long tasks take.
using CrewId = Id<struct FleetCrewTag>;

/// One number for each dimension of a load, such as weight and volume.
using Amount = std::vector<std::int64_t>;
using Skills = std::vector<std::uint64_t>;  ///< Sorted.

inline constexpr Duration kNoLimit = kNever - Duration{1};

inline double hours(Duration time) { return time.units() / 3600; }

/// When something may begin, both ends included.
struct Window {
    Duration open{};
    Duration close = kNoLimit;

    auto operator<=>(const Window&) const = default;
};

/// In order, and apart from each other.
struct Windows {
    std::vector<Window> list{Window{}};

    /// The first that is not over by then, or else the last.
    const Window& next(Duration arrival) const {
        const Window* window = list.data();
        while (arrival > window->close && window != &list.back()) ++window;
        return *window;
    }

    /// `kNever` if all are over by then.
    Duration first_start(Duration arrival) const {
        const Window& window = next(arrival);
        return arrival <= window.close ? std::max(arrival, window.open) : kNever;
    }

    /// The last start that is not after `bound`. Negative if there is none.
    Duration last_start(Duration bound) const {
        for (std::size_t i = list.size(); i-- > 0;) {
            if (list[i].open <= bound) return std::min(bound, list[i].close);
        }
        return Duration{} - kNever;
    }

    auto operator<=>(const Windows&) const = default;
};

/// The time that a task takes.
struct Stay {
    Duration setup{};  ///< Spent before the service, unless the vehicle was at this place already.
    Duration service{};

    Duration between(LocationId previous, LocationId place) const {
        return previous == place ? service : setup + service;
    }
};

/// A job, or one end of a shipment. A pickup's delivery is the task with the next id.
struct Task {
    enum class Kind : std::uint8_t { job, pickup, delivery };

    Kind kind = Kind::job;
    LocationId place{};
    std::uint32_t side_count = 1;  ///< It may be served at any of so many places, from `place` on.
    Stay stay{};
    std::vector<std::pair<CrewId, Stay>> stays_of_crews{};
    Windows windows{};
    /// Of a soft window: a start after this costs `per_late_hour`. `windows` say how late it may be.
    Duration due = kNever;
    double per_late_hour = 0;
    Amount delivery{};  ///< A job's is on board from the start, or from the last reload.
    Amount pickup{};    ///< A job's stays on board to the end, or to the next reload.
    Skills skills{};
    int priority = 0;
    std::optional<double> prize{};  ///< If it has one, the order may be left out at that cost.
    Duration release{};             ///< The trip that serves it leaves the depot no sooner.
    Duration max_ride = kNoLimit;   ///< Of a delivery: from leaving the pickup until it begins.
    std::vector<TaskId> after{};    ///< Jobs that the same vehicle must have served before.

    // When planning again.
    bool is_on_board = false;  ///< Its delivery is among the `parcels` of the one vehicle that has its skills.
    VehicleId planned_for{};   ///< Any other vehicle pays `Objective::change` for it.

    IdRange<LocationId> sides() const { return {place.value, place.value + side_count}; }
    const Stay& stay_of(CrewId crew) const {
        for (const auto& [own, special] : stays_of_crews) {
            if (own == crew) return special;
        }
        return stay;
    }
    /// Lets it begin after its last window, which must have an end.
    void soften(double per_hour, Duration most) {
        due = windows.list.back().close;
        per_late_hour = per_hour;
        windows.list.back().close = std::min(due + most, kNoLimit);
    }
    /// A job whose goods must first be fetched from a broken vehicle is a delivery, and may have a pickup of its own.
    bool collects_on_delivery() const {
        return kind == Kind::delivery && std::ranges::any_of(pickup, [](std::int64_t part) { return part > 0; });
    }
    /// Whether the vehicle takes something from a depot for it.
    bool is_loaded_at_depot() const {
        return kind == Kind::job && !is_on_board &&
               (release > Duration{} || std::ranges::any_of(delivery, [](std::int64_t part) { return part > 0; }));
    }
};

/// It is taken anywhere, also on the road between two tasks.
struct Break {
    Duration service{};
    Windows windows{};
    Amount max_load{};  ///< Empty: any.

    auto operator<=>(const Break&) const = default;
};

/// A driver rests after so much driving. A break or a wait that is as long counts as a rest.
struct Rest {
    Duration after = kNever;
    Duration service{};

    auto operator<=>(const Rest&) const = default;
};

/// Between two trips, a vehicle unloads its jobs' pickups at a depot, and loads the next deliveries.
struct Reloading {
    std::vector<LocationId> depots{};
    Duration service{};
    std::size_t most = std::numeric_limits<std::size_t>::max();

    auto operator<=>(const Reloading&) const = default;
};

/// A vehicle that has left its depot. It cannot load where it starts.
struct Underway {
    Amount parcels{};    ///< On board for tasks.
    Amount collected{};  ///< On board until it comes to a depot.
    Duration driven{};   ///< Since the last rest.

    auto operator<=>(const Underway&) const = default;
};

struct Rates {
    double fixed = 0;
    double per_hour = 3600;  ///< Of travel.
    double per_km = 0;
    double per_cost = 0;  ///< For each unit in the table's `costs`.
    double per_task_hour = 0;
    double per_waiting_hour = 0;

    auto operator<=>(const Rates&) const = default;
};

/// One that serves no task stays where it is, takes no break and costs nothing.
struct Vehicle {
    TableId table{};
    TableUse use{};
    LocationId start = kAnywhere;
    LocationId end = kAnywhere;
    Amount capacity{};
    Skills skills{};
    CrewId crew{};
    Window shift{};
    bool has_fixed_start = false;  ///< Otherwise it may start later than its shift, to wait less.
    std::vector<Break> breaks{};   ///< All are taken, in this order.
    Rest rest{};
    Reloading reloading{};
    Rates rates{};
    std::size_t max_tasks = std::numeric_limits<std::size_t>::max();
    Duration max_travel_time = kNoLimit;
    Duration max_duration = kNoLimit;  ///< From its start to its end.
    std::optional<Length> max_distance{};
    std::optional<Underway> underway{};

    auto operator<=>(const Vehicle&) const = default;
};

/// What counts beside the costs of the vehicles and the prizes that are lost.
struct Objective {
    double balance = 0;  ///< Times the square of each tour's hours of travel and tasks.
    double finish = 0;   ///< For each hour from the first shift's start until the last vehicle has ended.
    double change = 0;   ///< For each order that goes to another vehicle than it was planned for.
};

/// A task and the side from which it is served or, without a task, a reload.
struct Stop {
    TaskId task{};
    LocationId place{};

    bool operator==(const Stop&) const = default;
};

using Stops = std::vector<Stop>;
using Plan = IdVector<VehicleId, Stops>;

/// All amounts have the same number of dimensions.
struct Problem {
    IdVector<TaskId, Task> tasks{};
    IdVector<VehicleId, Vehicle> vehicles{};
    IdVector<TableId, TravelTable> tables{};
    Objective objective{};
    std::shared_ptr<const Cells> cells{};  ///< Needed if a matrix is not dense.

    std::size_t dimensions() const { return vehicles.front().capacity.size(); }
    Travel travel(const Vehicle& vehicle) const { return {tables[vehicle.table], vehicle.use}; }

    /// An *order* is a job or a shipment, named by its first task.
    TaskId order_of(TaskId id) const { return tasks[id].kind == Task::Kind::delivery ? TaskId{id.value - 1} : id; }
    bool is_shipment(TaskId order) const { return tasks[order].kind == Task::Kind::pickup; }

    Duration first_start() const {
        return std::ranges::min_element(vehicles, {}, [](const Vehicle& own) { return own.shift.open; })->shift.open;
    }
    double change_cost(TaskId id, VehicleId vehicle) const {
        return tasks[id].planned_for.valid() && tasks[id].planned_for != vehicle ? objective.change : 0;
    }
};

inline TaskId delivery_of(TaskId pickup) { return TaskId{pickup.value + 1}; }

}  // namespace chemin::fleet

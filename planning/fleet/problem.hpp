#pragma once

#include <algorithm>
#include <optional>

#include "graph/units.hpp"
#include "planning/fleet/matrix.hpp"

// A vehicle routing problem, in the terms of VROOM.
namespace chemin::fleet {

using TaskId = Id<struct FleetTaskTag>;
using VehicleId = Id<struct FleetVehicleTag>;
using TableId = Id<struct FleetTableTag>;

/// One number for each dimension of a load, such as weight and volume.
using Amount = std::vector<std::int64_t>;
using Skills = std::vector<std::uint32_t>;  ///< Sorted.

/// Later than any time of a problem. It is also what a leg without a way takes, and a tour of those still has a sum.
inline constexpr Duration kNever{100'000'000'000'000};

/// When something may begin, both ends included.
struct Window {
    Duration open{};
    Duration close = kNever - Duration{1};

    auto operator<=>(const Window&) const = default;
};

/// In order, and apart from each other.
struct Windows {
    std::vector<Window> list{Window{}};

    /// `kNever` if all are over by then.
    Duration first_start(Duration arrival) const {
        for (const Window& window : list) {
            if (arrival <= window.close) return std::max(arrival, window.open);
        }
        return kNever;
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

/// A job, or one end of a shipment. A pickup's delivery is the task with the next id.
struct Task {
    enum class Kind : std::uint8_t { job, pickup, delivery };

    Kind kind = Kind::job;
    LocationId place{};
    Duration setup{};  ///< Spent before the service, unless the vehicle was at this place already.
    Duration service{};
    Windows windows{};
    Amount delivery{};  ///< A job's is on board from the start.
    Amount pickup{};    ///< A job's stays on board to the end.
    Skills skills{};
    int priority = 0;

    Duration stay_after(LocationId previous) const { return previous == place ? service : setup + service; }
};

/// It is taken anywhere, also on the road between two tasks.
struct Break {
    Duration service{};
    Windows windows{};
    Amount max_load{};  ///< Empty: any.

    auto operator<=>(const Break&) const = default;
};

struct Rates {
    double fixed = 0;
    double per_hour = 3600;  ///< Of travel.
    double per_km = 0;
    double per_cost = 0;  ///< For each unit in the table's `costs`.

    auto operator<=>(const Rates&) const = default;
};

/// One that serves no task stays where it is, takes no break and costs nothing.
struct Vehicle {
    TableId table{};
    LocationId start = kAnywhere;
    LocationId end = kAnywhere;
    Amount capacity{};
    Skills skills{};
    Window shift{};
    std::vector<Break> breaks{};  ///< All are taken, in this order.
    Rates rates{};
    Duration pace{100};  ///< What a second of its table takes it.
    std::size_t max_tasks = std::numeric_limits<std::size_t>::max();
    Duration max_travel_time = kNever - Duration{1};
    std::optional<Length> max_distance{};

    auto operator<=>(const Vehicle&) const = default;
};

/// The ways between all places, for one kind of vehicle. Where there is none, `seconds` has `Matrix::kNoWay`.
struct TravelTable {
    Matrix seconds{};
    Matrix metres{};  ///< May be empty, if no vehicle needs it.
    Matrix costs{};   ///< Likewise.
};

/// The tasks of each vehicle, in order.
using Plan = IdVector<VehicleId, std::vector<TaskId>>;

/// All amounts have the same number of dimensions.
struct Problem {
    IdVector<TaskId, Task> tasks{};
    IdVector<VehicleId, Vehicle> vehicles{};
    IdVector<TableId, TravelTable> tables{};

    std::size_t dimensions() const { return vehicles.front().capacity.size(); }
};

inline TaskId delivery_of(TaskId pickup) { return TaskId{pickup.value + 1}; }

/// The legs of one vehicle. The problem must outlive it.
class Travel {
public:
    Travel(const Problem& problem, const Vehicle& vehicle)
        : table_{&problem.tables[vehicle.table]}, pace_{vehicle.pace} {}

    Duration time(LocationId from, LocationId to) const {
        const Matrix::Value seconds = table_->seconds(from, to);
        return seconds == Matrix::kNoWay ? kNever : Duration{seconds * pace_.count};
    }
    Length length(LocationId from, LocationId to) const {
        return table_->metres.empty() ? Length{} : Length{std::int64_t{table_->metres(from, to)} * Length::kPerUnit};
    }

private:
    const TravelTable* table_;
    Duration pace_;
};

}  // namespace chemin::fleet

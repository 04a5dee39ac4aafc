#pragma once

#include <array>
#include <string>

#include "graph/geo.hpp"
#include "planning/fleet/problem.hpp"

namespace chemin {

/// Where a vehicle stands in a street, and which way it faces.
struct Stance {
    Coordinate on_road;
    Bearing bearing = 0;
};

/// On the map, in the request's own matrices, or both.
struct FleetLocation {
    std::optional<Coordinate> coordinate{};
    std::optional<std::size_t> index{};
    std::string path{};  ///< How a complaint names it, such as `jobs[3].location`.
    std::optional<Stance> stance{};

    bool is_given() const { return coordinate || index; }
    bool is_at(const FleetLocation& other) const {
        return index && other.index ? index == other.index : coordinate == other.coordinate;
    }
};

/// What the user calls a task, a vehicle or a break.
struct FleetLabel {
    std::uint64_t id = 0;
    std::string description{};
    std::vector<std::string> cells{};  ///< Of a spreadsheet's stop: one for each of `FleetRequest::columns`.

    std::string name() const { return description.empty() ? std::to_string(id) : description; }
};

struct FleetViolation {
    std::string_view cause;
    std::optional<std::int64_t> duration{};
};

inline std::int64_t whole_seconds(Duration time) { return time.count / Duration::kPerUnit; }
inline Duration from_seconds(std::int64_t seconds) { return {seconds * Duration::kPerUnit}; }

/// A step of a plan, in whole seconds and metres.
struct FleetStep {
    /// The first three are a task's kinds. At a `transfer`, goods come over from a vehicle that has broken down. A
    /// `position` is where a vehicle was when the plan was made again.
    enum class Type : std::uint8_t { job, pickup, delivery, transfer, start, reload, pause, rest, position, end };
    static constexpr auto kTypeNames = std::to_array<std::string_view>(
        {"job", "pickup", "delivery", "transfer", "start", "reload", "break", "rest", "position", "end"});

    Type type = Type::job;
    std::optional<FleetLabel> label{};
    FleetLocation location{};
    std::optional<double> offset{};  ///< On a map, the metres to its road.
    std::int64_t arrival = 0;
    std::int64_t waiting_time = 0;
    std::int64_t setup = 0;
    std::int64_t service = 0;
    std::int64_t duration = 0;  ///< Of all travel so far.
    std::int64_t distance = 0;  ///< Likewise.
    std::int64_t lateness = 0;  ///< After a soft window.
    fleet::Amount load{};
    std::vector<FleetViolation> violations{};
    bool is_done = false;
    bool is_on_board = false;        ///< Whether its goods were, when the plan was made again.
    std::optional<Type> goods_of{};  ///< Of a transfer: the type of the task whose id it has.
    std::string giver{};             ///< Likewise, the name of the vehicle that has broken down.

    // Of a task, for the sums and a driver's sheet.
    fleet::Amount delivery{};
    fleet::Amount pickup{};
    int priority = 0;
    fleet::Window window{};

    bool is_task() const { return type <= Type::delivery; }
    std::int64_t begin() const { return arrival + waiting_time; }
    std::int64_t leave() const { return begin() + setup + service; }
};

inline std::string_view name_of(FleetStep::Type type) { return FleetStep::kTypeNames[static_cast<std::size_t>(type)]; }

}  // namespace chemin

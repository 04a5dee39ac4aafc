#pragma once

#include "planning/fleet/problem.hpp"

// The rules, applied to one vehicle's tasks in a given order.
namespace chemin::fleet {

/// In the order in which they are checked.
enum class Rule : std::uint8_t { road, skills, precedence, capacity, max_tasks, max_travel_time, max_distance, time };

struct Step {
    enum class Kind : std::uint8_t { start, task, pause, end };

    Kind kind = Kind::task;
    std::size_t index = 0;  ///< Of the task, or among the vehicle's breaks.
    Duration arrival{};
    Duration waiting{};
    Duration setup{};
    Duration service{};
    Length distance{};  ///< Since the start.
    Amount load{};      ///< After the step.
};

/// It keeps its arrays from one call to the next. The problem must outlive it.
class Scheduler {
public:
    explicit Scheduler(const Problem& problem) : problem_{problem} {}

    /// The first rule that the vehicle would break. `tasks` must not be empty.
    std::optional<Rule> broken_rule(VehicleId id, std::span<const TaskId> tasks);
    /// The last of those checks alone: the windows, the shift and the breaks.
    bool is_in_time(VehicleId id, std::span<const TaskId> tasks);

    /// Ends as early as it can and, to wait least, starts as late as that allows. The tasks must break no rule.
    std::vector<Step> steps(VehicleId id, std::span<const TaskId> tasks);

private:
    /// The earliest way to have left a task with some number of breaks taken.
    struct Label {
        Duration leave = kNever;
        std::size_t breaks_before_leg = 0;
    };

    void find_loads(const Vehicle& vehicle, std::span<const TaskId> tasks);
    std::span<const std::int64_t> load_on_leg(std::size_t leg) const;
    Duration find_end(const Vehicle& vehicle, std::span<const TaskId> tasks, Duration start);
    std::vector<Step> follow_labels(const Vehicle& vehicle, std::span<const TaskId> tasks, Duration start) const;

    const Problem& problem_;
    Amount loads_;
    std::vector<Label> labels_;  ///< By place in the tour, and then by the number of breaks.
};

/// What the vehicle's rates come to, with the fixed one. Nothing for no tasks.
double cost_of(const Problem& problem, VehicleId id, std::span<const TaskId> tasks);

/// The vehicle's start, the places of the tasks, and its end.
std::vector<LocationId> places_of(const Problem& problem, VehicleId id, std::span<const TaskId> tasks);

}  // namespace chemin::fleet

#pragma once

#include "planning/fleet/problem.hpp"

// The rules that one vehicle's stops keep or break whatever the time is.
namespace chemin::fleet {

/// In the order in which they are checked. Those from `max_distance` on depend on the legs as they are driven.
enum class Rule : std::uint8_t {
    road,
    skills,
    precedence,
    reload,
    capacity,
    max_tasks,
    max_distance,
    max_travel_time,
    delay,
    max_ride,
    max_duration,
    lead_time,
    max_load,
    missing_break,
};

struct Breach {
    Rule rule = Rule::road;
    std::size_t visit = 0;  ///< 0 is the start, 1 the first stop, and so on to the end.
};

/// What is on board on each leg of a tour. Leg 0 leaves the start.
class Loads {
public:
    void find(const Problem& problem, const Vehicle& vehicle, std::span<const Stop> stops);

    std::span<const std::int64_t> on_leg(std::size_t leg) const {
        return std::span{loads_}.subspan(leg * dimensions_, dimensions_);
    }
    /// An empty amount is no limit.
    bool is_within(std::size_t leg, const Amount& most) const {
        return most.empty() || std::ranges::equal(on_leg(leg), most, std::less_equal{});
    }

private:
    std::size_t dimensions_ = 0;
    Amount loads_;
};

/// It keeps its arrays from one call to the next. The problem must outlive it.
class RuleChecker {
public:
    explicit RuleChecker(const Problem& problem) : problem_{problem} {}

    /// Those of the rules up to `max_tasks`, in the order of the rules. They last until the next call.
    std::span<const Breach> breaches(const Vehicle& vehicle, std::span<const Stop> stops);
    /// Of the rules `reload` and `capacity` alone.
    bool keeps_loads(const Vehicle& vehicle, std::span<const Stop> stops);

private:
    void check_order(std::span<const Stop> stops);
    void check_loads(const Vehicle& vehicle, std::span<const Stop> stops);

    const Problem& problem_;
    Loads loads_;
    std::vector<Breach> breaches_;
    std::vector<std::size_t> open_pickups_;
};

/// Takes out the reloads that begin or end a trip without tasks. A vehicle that is underway may begin with one.
void drop_empty_trips(const Vehicle& vehicle, Stops& stops);

/// Takes out the order that is at or before a visit, and the jobs that must follow it. Appends them to `dropped`.
void drop_order(const Problem& problem, const Vehicle& vehicle, Stops& stops, std::size_t visit,
                std::vector<TaskId>& dropped);

}  // namespace chemin::fleet

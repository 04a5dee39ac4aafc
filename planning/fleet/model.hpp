#pragma once

#include <map>

#include "planning/fleet/leg_costs.hpp"
#include "planning/fleet/problem.hpp"

namespace chemin::fleet {

using TypeId = Id<struct FleetTypeTag>;

/// Vehicles that differ in nothing.
struct VehicleType {
    const Vehicle& vehicle;
    Travel travel;
    LegCosts costs{};
    double cost_of_second = 0;  ///< The part of those that goes by the table's seconds.
    std::vector<VehicleId> members{};
    /// Whether a `Tour`'s own sums tell all: it has only loads and windows to keep, and pays only for its legs.
    /// Otherwise a `Scheduler` rates each change.
    bool is_plain = true;
    /// Whether it may reload, or has left its depot.
    bool has_trips = false;
};

struct Neighbour {
    float separation;
    TaskId task;
};

/// What all searches share, worked out once from a problem, which must outlive it.
class Model {
public:
    explicit Model(const Problem& given);
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    const Task& task(TaskId id) const { return problem.tasks[id]; }

    /// What serving an order is worth, unless it has a prize. A point of priority outweighs any number of tasks.
    std::int64_t worth(TaskId order) const {
        if (task(order).prize) return 0;
        return (problem.is_shipment(order) ? 2 : 1) * (task(order).priority * (std::ssize(problem.tasks) + 1) + 1);
    }

    /// The time between two places in the quicker direction, by the table that has the least.
    double separation(LocationId a, LocationId b) const;
    /// The jobs that precedence links to this one, itself among them. Empty if there are none.
    std::span<const TaskId> kin(TaskId job) const {
        return family_of_.empty() ? std::span<const TaskId>{} : families_[family_of_[job]];
    }
    bool has_precedence() const { return !family_of_.empty(); }

    const Problem& problem;
    IdVector<TypeId, VehicleType> types;
    IdVector<VehicleId, TypeId> type_of;
    /// Those that some vehicle has the skills and the room for, and that a way leads to.
    std::vector<TaskId> orders;
    /// For each task of those: itself, and then the nearest others.
    IdVector<TaskId, std::vector<Neighbour>> neighbours;
    IdVector<TaskId, float> bulk;        ///< The largest share that it takes of any dimension.
    IdVector<TaskId, float> remoteness;  ///< From the nearest depot.
    IdVector<TaskId, int> depth;         ///< How long a chain of jobs must come before it.
    Duration first_start;
    bool has_deadlines = false;
    bool has_prizes = false;
    bool has_shipments = false;
    bool has_gaps = false;        ///< Whether some leg has no way.
    bool has_load_peaks = false;  ///< Otherwise a vehicle is never fuller than at its start.

private:
    void add_type(const Vehicle& vehicle, bool are_tasks_plain);
    const Matrix& transposed(const Matrix& matrix);
    void describe_tasks();
    void find_families();
    void find_neighbours();
    void find_neighbours_among(std::span<const TaskId> tasks, std::span<const TaskId> candidates);

    std::map<const Matrix*, Matrix> transposes_;                  ///< Empty for one that is symmetric.
    std::vector<std::pair<const Matrix*, const Matrix*>> times_;  ///< Of each table, there and back.
    IdVector<TaskId, TaskId> family_of_;
    IdVector<TaskId, std::vector<TaskId>> families_;
};

}  // namespace chemin::fleet

#pragma once

#include <utility>

#include "planning/fleet/model.hpp"

namespace chemin::fleet {

/// A stop of a tour, with the leg that leads to it. Its times leave the breaks out.
struct Visit {
    TaskId task{};  ///< Invalid for the start and the end.
    LocationId place{};
    double cost = 0;
    Duration drive{};
    Duration leave{};  ///< At the earliest.
    /// The latest arrival that keeps the rest in time: from elsewhere, and from this place, which spares the setup.
    std::array<Duration, 2> latest{kNever, kNever};

    Duration latest_from(LocationId previous) const { return latest[previous == place ? 1 : 0]; }
};

/// One dimension of the load on the leg after a visit.
struct Load {
    std::int64_t now = 0;
    std::int64_t peak_until = 0;  ///< From the start to this leg.
    std::int64_t peak_from = 0;   ///< From this leg to the end.
};

/// One vehicle's tasks, with the sums that tell in constant time whether another fits in (Savelsbergh's slacks).
class Tour {
public:
    /// `model` must outlive it.
    Tour(const Model& model, VehicleId id);

    VehicleId id() const { return id_; }
    const VehicleType& type() const { return *type_; }
    bool empty() const { return visits_.size() == 2; }
    std::size_t task_count() const { return visits_.size() - 2; }
    /// The start, the tasks and the end.
    std::span<const Visit> visits() const { return visits_; }
    void list_tasks(std::vector<TaskId>& tasks) const;

    /// With the fixed cost.
    double cost() const { return empty() ? 0 : type_->vehicle.rates.fixed + travel_cost_; }
    Duration travel_time() const { return travel_time_; }
    /// Kept only for a vehicle with `max_distance`.
    Length distance() const { return distance_; }
    /// What is on board at the start.
    std::int64_t departing(std::size_t dimension) const { return departing_[dimension]; }
    /// Kept only if the model has pickups.
    const Load& load(std::size_t visit, std::size_t dimension) const {
        return loads_[visit * departing_.size() + dimension];
    }

    /// Of the rules that taking a task out can break, since a detour may be quicker. Breaks are not checked.
    bool keeps_times_and_limits() const;

    void assign(std::span<const TaskId> tasks);
    /// The task becomes the visit with that index.
    void insert(std::size_t index, TaskId task);
    /// Takes out the tasks for which `is_out` holds.
    void erase_if(auto is_out) {
        std::size_t kept = 1;
        bool has_gap = false;
        for (std::size_t i = 1; i < visits_.size(); ++i) {
            if (i + 1 < visits_.size() && is_out(visits_[i].task)) {
                count_load(visits_[i].task, -1);
                has_gap = true;
                continue;
            }
            visits_[kept] = visits_[i];
            if (std::exchange(has_gap, false)) link(kept);
            ++kept;
        }
        visits_.resize(kept);
        update_all();
    }

private:
    void link(std::size_t index);
    void count_load(TaskId task, int sign);
    void update_all();
    void update_times(std::size_t first, std::size_t last);
    void update_loads();
    void update_distance();

    const Model* model_;
    const VehicleType* type_;
    VehicleId id_;
    std::vector<Visit> visits_;
    Amount departing_;
    std::vector<Load> loads_;
    double travel_cost_ = 0;
    Duration travel_time_;
    Length distance_;
};

}  // namespace chemin::fleet

#pragma once

#include <utility>

#include "planning/fleet/model.hpp"
#include "planning/fleet/schedule.hpp"

namespace chemin::fleet {

/// A stop of a tour, or its start or end, with the cost of the leg that leads there.
struct Visit : Stop {
    double cost = 0;
};

/// The bounds on a visit's times that the windows set. Breaks, rests and releases can only narrow them.
struct Slack {
    Duration drive{};  ///< Of the leg that leads there, if that does not vary.
    Duration leave{};  ///< At the earliest.
    /// The latest arrival that keeps the rest in time: from elsewhere, and from this place, which spares the setup.
    std::array<Duration, 2> latest{kNever, kNever};
};

/// One dimension of the load on the leg after a visit.
struct Load {
    std::int64_t now = 0;
    std::int64_t peak_until = 0;  ///< From the start of the trip to this leg.
    std::int64_t peak_from = 0;   ///< From this leg to the end of the trip.
};

/// One vehicle's stops, with the sums that tell in constant time whether another fits in (Savelsbergh's slacks).
class Tour {
public:
    /// `model` must outlive it.
    Tour(const Model& model, VehicleId id);

    VehicleId id() const { return id_; }
    const VehicleType& type() const { return *type_; }
    bool empty() const { return visits_.size() == 2; }
    std::size_t stop_count() const { return visits_.size() - 2; }
    std::size_t task_count() const { return stop_count() - reloads_; }
    std::size_t reload_count() const { return reloads_; }
    /// The start, the stops and the end.
    std::span<const Visit> visits() const { return visits_; }
    void list_stops(Stops& stops) const { stops.assign(visits_.begin() + 1, visits_.end() - 1); }

    /// With the fixed cost.
    double cost() const { return empty() ? 0 : type_->vehicle.rates.fixed + cost_of_legs_ + rating.cost; }
    /// The sum of the jobs' deliveries.
    std::int64_t delivered(std::size_t dimension) const { return delivered_[dimension]; }
    /// Kept only if the model has peaks of load.
    const Load& load(std::size_t visit, std::size_t dimension) const {
        return loads_[visit * delivered_.size() + dimension];
    }
    /// Kept only if the model has deadlines.
    std::span<const Slack> slacks() const { return slacks_; }
    /// Whether a vehicle that leaves `from` then is in time for a visit and all after it.
    bool reaches(LocationId from, Duration leave, std::size_t visit) const {
        const LocationId to = visits_[visit].place;
        return leave + type_->travel.time(from, to, leave) <= slacks_[visit].latest[from == to ? 1 : 0];
    }

    /// Of the rules that taking a task out can break, since a detour may be quicker, or the only way.
    bool is_sound() const;

    void assign(std::span<const Stop> stops);
    /// The stop becomes the visit with that index.
    void insert(std::size_t index, Stop stop);
    /// Takes out the tasks for which `is_out` holds.
    void erase_if(auto is_out) {
        std::size_t kept = 1;
        bool has_gap = false;
        for (std::size_t i = 1; i < visits_.size(); ++i) {
            if (visits_[i].task.valid() && is_out(visits_[i].task)) {
                count(visits_[i], -1);
                has_gap = true;
                continue;
            }
            visits_[kept] = visits_[i];
            if (model_->has_deadlines) slacks_[kept] = slacks_[i];
            if (std::exchange(has_gap, false)) link(kept);
            ++kept;
        }
        visits_.resize(kept);
        if (model_->has_deadlines) slacks_.resize(kept);
        update_all();
    }

    /// Unless the type is plain, whoever changes the tour sets this.
    Rating rating{};

private:
    void link(std::size_t index);
    void count(Stop stop, int sign);
    void update_all();
    void update_slacks(std::size_t first, std::size_t last);
    void update_loads();

    const Model* model_;
    const VehicleType* type_;
    VehicleId id_;
    std::vector<Visit> visits_;
    std::vector<Slack> slacks_;
    Amount delivered_;
    std::vector<Load> loads_;
    std::size_t reloads_ = 0;
    double cost_of_legs_ = 0;
};

}  // namespace chemin::fleet

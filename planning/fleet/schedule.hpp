#pragma once

#include "planning/fleet/rules.hpp"
#include "planning/fleet/timeline.hpp"

namespace chemin::fleet {

/// One vehicle's stops at their best times.
struct Rating {
    std::optional<Breach> breach{};  ///< If there is one, the rest means nothing.
    double cost = 0;                 ///< Of all but the fixed cost, the legs and the fleet's finish.
    Duration end{};
    Duration travel{};
    Duration busy{};  ///< With travel and tasks.
    Duration waited{};
    Length distance{};  ///< Only for a vehicle with `max_distance`.
};

/// Chooses when a vehicle starts, and where it takes its breaks, by the tables. It keeps its arrays from one call to
/// the next. The problem must outlive it.
class Scheduler {
public:
    explicit Scheduler(const Problem& problem);

    RuleChecker& checker() { return checker_; }

    /// By all rules. `stops` must not be empty.
    Rating rate(VehicleId id, std::span<const Stop> stops);
    /// For stops that keep the rules of `RuleChecker`.
    Rating rate_times(VehicleId id, std::span<const Stop> stops);
    /// Of the cheapest timings, it ends first and, to wait least, starts last. Where none keeps the rules, it starts at
    /// once, and takes its breaks last.
    Timing timing(VehicleId id, std::span<const Stop> stops);

    /// Takes orders out until the stops keep all rules, and appends them to `dropped`.
    void trim(VehicleId id, Stops& stops, std::vector<TaskId>& dropped);

private:
    /// A `Timeline`'s road. It remembers the last event.
    struct Tables {
        Travel travel;
        Event last{};

        Duration time(LocationId from, LocationId to, Duration departure) const {
            return travel.time(from, to, departure);
        }
        void note(const Event& event) { last = event; }
    };

    /// The earliest way to have left a visit with some number of breaks taken.
    struct Label {
        Tally tally{kNever};
        std::size_t breaks_before = 0;
    };

    struct Ride {
        std::size_t pickup;
        std::size_t delivery;
        Duration longest;
    };

    /// When a visit began and ended, and all waiting until then.
    struct Passage {
        Duration begin;
        Duration leave;
        Duration waited;
    };

    void prepare(VehicleId id, std::span<const Stop> stops);
    void search(bool needs_timing);
    void try_each_placement(std::size_t visit);
    void try_starts(bool places_breaks);
    void consider(const Tally& tally);
    bool allows_breaks(std::size_t leg, std::size_t first, std::size_t last) const;
    Tally place_breaks();
    Tally keep_rides();
    Tally run();
    void fail(Rule rule, std::size_t visit);

    const Problem& problem_;
    bool has_releases_;
    bool has_rides_;
    bool has_soft_windows_;
    RuleChecker checker_;

    // Of the tour at hand.
    const Vehicle* vehicle_ = nullptr;
    std::span<const Stop> stops_;
    bool needs_timing_ = false;
    Loads loads_;
    std::vector<Duration> releases_;
    std::vector<Ride> rides_;
    std::vector<Passage> passages_;
    std::vector<Label> labels_;  ///< By visit, and then by the number of breaks.
    Timing tried_;
    Timing chosen_;
    Rating best_;
};

/// What the vehicle's rates come to for one leg, or for the sum of several.
inline double cost_of(const Rates& rates, const Leg& leg) {
    return rates.per_hour * hours(leg.time) + rates.per_km * leg.length.units() / 1000 + rates.per_cost * leg.cost;
}

/// Likewise for what is spent at stops.
inline double cost_of(const Rates& rates, const Tally& tally) {
    return tally.late_cost + rates.per_task_hour * hours(tally.stays) + rates.per_waiting_hour * hours(tally.waited);
}

inline double cost_of_balance(const Objective& objective, Duration busy) {
    return objective.balance * hours(busy) * hours(busy);
}

}  // namespace chemin::fleet

#pragma once

#include "engine/method/method_choice.hpp"
#include "engine/transaction.hpp"
#include "engine/workspace_pool.hpp"
#include "routing/transit/doors.hpp"

namespace chemin {

/// The weights of a costing with a clock, as they are at a time. Unless it `shuts_gates`, all is open that ever is.
Costing at_one_time(const Costing& timed, transit::Time time, bool shuts_gates);

/// One profile's streets as a request by public transport has them, with its weights and its clock. Threads may share
/// it.
class Streets {
public:
    struct Habits {
        transit::Seconds limit;  ///< Of one leg, without parking.
        double pace = 1;         ///< How many times as long as the profile the traveller takes.
        transit::Seconds parking{};
        bool has_wheelchair = false;
    };

    /// Is told the index of each start and each end between which a leg is within the limit, its time at the profile's
    /// speed, and its price.
    using LegSink = std::function<void(std::size_t, std::size_t, transit::Seconds, double)>;

    /// `costing` must have a clock. With `is_bulk`, the request searches so much that a hierarchy pays at once.
    Streets(const Transaction& transaction, const LiveProfile& profile, Costing costing, Habits habits, bool is_bulk,
            Snapper& snapper);
    Streets(const Streets&) = delete;
    Streets& operator=(const Streets&) = delete;

    const LiveProfile& profile() const { return profile_; }
    const Costing& costing() const { return costing_; }
    const Method& method() const { return method_; }
    const Habits& habits() const { return habits_; }
    const std::shared_ptr<const transit::Doors>& doors() const { return doors_; }

    /// Throws `Refusal` if the place has no road.
    transit::Doorstep doorstep(Snapper& snapper, const Waypoint& waypoint) const {
        return transit::Doorstep{snapper.candidates(method_, {&waypoint, 1}).front()};
    }
    std::optional<transit::Doorstep> doorstep_if_any(Snapper& snapper, const Waypoint& waypoint) const {
        return snapper.nearest(costing_, waypoint) ? std::optional{doorstep(snapper, waypoint)} : std::nullopt;
    }

    /// From a time at the profile's speed to the traveller's, with parking. `kNever` past the limit.
    transit::Seconds as_travelled(transit::Seconds time) const;
    /// The limit, in the time that the profile would take.
    transit::Seconds limit_at_own_speed() const {
        const double seconds = std::min<double>(habits_.limit.count() / habits_.pace, transit::kLongestJourney.count());
        return transit::Seconds{static_cast<std::int32_t>(seconds + 1e-6)};
    }
    /// No leg within the limit joins places that are farther apart.
    double reach_in_metres() const;
    /// Of fuel and tolls, and not of time.
    double price_of(const Quantities& used) const;

    std::optional<Route> route(Router& router, const transit::Doorstep& from, const transit::Doorstep& to,
                               transit::Time departure) const;
    /// At the profile's speed, with the ways onto the street and off it.
    static transit::Seconds time_of(Duration on_streets, const transit::Doorstep& from, const transit::Doorstep& to);

    /// From now on, `find_legs` has the speeds of this time and, with `shuts_gates`, what is closed then.
    void fix_time(transit::Time time, bool shuts_gates) { fixed_.emplace(at_one_time(costing_, time, shuts_gates)); }
    /// From each start to each end.
    void find_legs(WorkspacePool::Lease& lease, const BothWays<std::vector<const transit::Doorstep*>>& ends,
                   const LegSink& sink) const;
    /// For each place, the stops that are reached from it or, backward, from which it is, at the profile's speed.
    std::vector<std::vector<transit::Walk>> find_stops(WorkspacePool::Lease& lease,
                                                       std::span<const transit::Doorstep> places,
                                                       Direction direction) const;

    /// As `MethodChoice::finish`.
    void finish(std::size_t work) { choice_.finish(work); }

private:
    const LiveProfile& profile_;
    Costing costing_;
    Habits habits_;
    std::optional<Costing> fixed_;
    MethodChoice choice_;
    Method method_;
    std::shared_ptr<const transit::Doors> doors_;
};

}  // namespace chemin

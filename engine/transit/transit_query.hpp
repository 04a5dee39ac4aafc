#pragma once

#include "engine/query.hpp"
#include "routing/transit/journey_search.hpp"

namespace chemin {

/// What a journey, a table and an isochrone by public transport share: the timetable, the time and the streets. Threads
/// may share it. Every complaint is a `Refusal`.
class TransitQuery {
public:
    /// One profile's roads, weighed by their true duration, and how they join the stops.
    struct Streets {
        Streets(const Transaction& transaction, const LiveProfile& profile, transit::Seconds longest, Snapper& snapper);

        transit::Doorstep doorstep(Snapper& snapper, const Waypoint& waypoint) const {
            return transit::Doorstep{snapper.candidates(method, {&waypoint, 1}).front()};
        }

        Costing costing;
        MethodChoice choice;
        Method method;
        transit::Seconds limit;  ///< Of one leg.
        std::shared_ptr<const transit::StopLinks> links;
    };

    /// One thread's means to search.
    struct Workspace {
        Workspace(const TransitQuery& query, Router& own);
        Workspace(const Workspace&) = delete;
        Workspace& operator=(const Workspace&) = delete;

        Router& router;
        transit::StreetSearch on_foot;
        transit::StreetSearch on_first_leg;
        transit::ChangeRules rules;
    };

    /// Throws if a request without `transit` has an option that needs it.
    static void expect_none(const Request& request);

    /// The query must outlive it.
    explicit TransitQuery(Query& query);

    const transit::Timetable& timetable() const { return *snapshot_.timetable; }
    const Clock& clock() const { return *clock_; }
    /// On the clock of a place.
    std::string spell(Instant time, api::Place place, Snapper& snapper) const {
        return clock_->spell(time, zone_at(snapper, costing_, Coordinate::of(place)));
    }
    transit::Time time() const { return time_; }
    Direction direction() const { return direction_; }

    const Streets& walking() const { return *walking_; }
    /// Those of the request's profile.
    const Streets& first_leg() const { return riding_ ? *riding_ : *walking_; }
    bool begins_on_foot() const { return !riding_; }

    std::shared_ptr<const transit::Runs> runs_at(transit::Time start, Direction direction) const;
    /// Of the option `window`, in the times of `runs`.
    std::vector<transit::Seconds> departures(const transit::Runs& runs) const;

    /// The stops that the first leg reaches from a place on its streets, by default within its limit.
    std::vector<transit::Walk> first_stops(Workspace& workspace, const transit::Doorstep& start,
                                           std::optional<transit::Seconds> within = {}) const {
        return first_leg().links->stops_near(workspace.on_first_leg, start, Direction::forward,
                                             within.value_or(first_leg().limit));
    }
    /// Those from which one walks to a place.
    std::vector<transit::Walk> last_stops(Workspace& workspace, const transit::Doorstep& end,
                                          std::optional<transit::Seconds> within = {}) const {
        return walking().links->stops_near(workspace.on_foot, end, Direction::backward,
                                           within.value_or(walking().limit));
    }

private:
    void check_options(const LiveProfile& profile) const;
    void check_date(LocalTime time) const;

    const Snapshot& snapshot_;
    const Request& request_;
    const Costing& costing_;
    const Clock* clock_;
    transit::Time time_;
    Direction direction_ = Direction::forward;
    std::optional<Streets> walking_;
    std::optional<Streets> riding_;
};

}  // namespace chemin

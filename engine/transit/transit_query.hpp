#pragma once

#include "engine/query.hpp"
#include "engine/transit/linked_streets.hpp"
#include "routing/transit/fare_calculator.hpp"
#include "routing/transit/travel_times.hpp"

namespace chemin {

/// What a journey, a table and an isochrone by public transport share: the timetable, the time, the traveller and the
/// streets. Threads may share its const members. Every complaint is a `Refusal`.
class TransitQuery {
public:
    /// One thread's means to search. The arguments must outlive it.
    struct Workspace {
        Workspace(const TransitQuery& query, WorkspacePool::Lease& own);

        WorkspacePool::Lease& lease;
        transit::StreetSearch streets;
        transit::ChangeRules rules;
        Borrowed<transit::Raptor> raptor;
    };

    /// The query must outlive it. A journey can check its legs, so it starts with streets that are all open.
    TransitQuery(Query& query, Service service);
    ~TransitQuery();
    TransitQuery(const TransitQuery&) = delete;
    TransitQuery& operator=(const TransitQuery&) = delete;

    const Request& request() const { return request_; }
    const transit::Timetable& timetable() const { return *snapshot_.timetable; }
    const LiveTimetable::Current& realtime() const { return realtime_; }
    transit::Payer payer() const { return payer_; }

    transit::Time time() const { return time_; }
    Direction direction() const { return direction_; }
    transit::Seconds longest_journey() const;
    transit::Seconds window() const;
    /// On the clock of a place.
    std::string spell(transit::Time time, api::Place place, Snapper& snapper) const;

    /// Forward, those of the leg to the first stop. Backward, of that from the last.
    const Streets& at_end(Direction direction) const { return *ends_[direction]; }
    const Streets& walking() const { return *walking_; }
    /// The same without factors.
    const Streets& between_stops() const { return unweighted_ ? *unweighted_ : *walking_; }
    bool begins_on_foot() const { return !riding_; }
    const LinkedStreets& linked() const { return *linked_; }
    /// Lets the links have the request's own closures, and those of its time. That outdates all workspaces.
    void take_streets_as_they_are();

    std::shared_ptr<const transit::Runs> runs_at(transit::Time start, Direction direction) const;
    /// Of the option `window`, in the times of `runs`.
    transit::Departures departures(const transit::Runs& runs, transit::Seconds longest) const;

    /// For each place, the stops that the first leg reaches from it or, backward, those from which the last leg does.
    std::vector<std::vector<transit::Walk>> stops_near(Workspace& workspace, std::span<const transit::Doorstep> places,
                                                       Direction direction) const;

private:
    void check_options(Service service) const;
    void check_date(LocalTime time) const;
    void choose_streets(bool is_bulk);
    transit::ChangeOptions change_options() const;

    Query& query_;
    const Snapshot& snapshot_;
    const Request& request_;
    transit::Time time_;
    Direction direction_ = Direction::forward;
    LiveTimetable::Current realtime_;
    transit::Selection selection_;
    transit::Payer payer_;
    std::optional<Streets> walking_;
    std::optional<Streets> unweighted_;
    std::optional<Streets> riding_;
    BothWays<const Streets*> ends_;
    std::optional<LinkedStreets> linked_;
};

}  // namespace chemin

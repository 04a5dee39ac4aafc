#pragma once

#include "engine/transit/checked_search.hpp"

namespace chemin {

/// Chooses the journeys of a request among those that ride and those that stay on the streets. Every complaint is a
/// `Refusal`.
class JourneyPlanner {
public:
    /// The arguments must outlive it.
    JourneyPlanner(Query& query, TransitQuery& transit);
    JourneyPlanner(const JourneyPlanner&) = delete;
    JourneyPlanner& operator=(const JourneyPlanner&) = delete;

    const BothWays<JourneyEnd>& ends() const { return ends_; }
    /// At least one. For the cheapest, they include all that may be it.
    std::vector<JourneyPlan> plan();

    /// How long after the request's time a plan arrives or, with `arrive_by`, how long before it leaves.
    transit::Seconds end_of(const JourneyPlan& plan) const;

private:
    void find_ends();
    /// All the way on some streets, whatever their limit.
    std::optional<StreetLeg> direct_leg(const Streets& streets);
    void find_direct_legs();
    /// As `end_of`, for its other end.
    transit::Seconds start_of(const JourneyPlan& plan) const;
    std::vector<JourneyPlan> fastest();
    std::vector<JourneyPlan> within_window();
    void add_cheapest(std::vector<JourneyPlan>& plans);
    [[noreturn]] void refuse() const;

    Query& query_;
    TransitQuery& transit_;
    transit::SearchClock clock_;
    BothWays<JourneyEnd> ends_;
    std::optional<CheckedSearch> search_;
    std::vector<JourneyPlan> direct_;  ///< Those without a ride that keep their limits, the quickest first.
    std::optional<JourneyPlan> long_drive_;
};

}  // namespace chemin

#pragma once

#include "engine/transit/journey_plan.hpp"
#include "engine/transit/transit_query.hpp"
#include "routing/transit/journey_search.hpp"

namespace chemin {

/// Finds the journeys of a request. It searches with times for the streets that are never too long, drives each leg
/// that it finds at its own time, and searches again if any has proved slower. Every complaint is a `Refusal`.
class JourneyPlanner {
public:
    /// The arguments must outlive it.
    JourneyPlanner(Query& query, TransitQuery& transit);

    const BothWays<JourneyEnd>& ends() const { return ends_; }
    /// At least one. For the cheapest, they include all that may be it.
    std::vector<JourneyPlan> plan();

private:
    using Walk = transit::Walk;

    void find_ends();
    void find_end_stops();
    /// All the way on some streets, whatever their limit.
    std::optional<StreetLeg> direct_leg(const Streets& streets);
    std::optional<StreetLeg> walk_between_ends();
    std::vector<transit::Itinerary> search(const transit::ChangeRules& rules, std::optional<transit::Seconds> direct);
    /// The plans, if no leg proves slower than the search took it to be.
    std::optional<std::vector<JourneyPlan>> try_to_plan();

    /// Finds the route of a leg that has its time. Returns what it really takes, which may be `kNever`.
    transit::Seconds drive(StreetLeg& leg, const Walk& walk, BothWays<const transit::Doorstep*> places);
    StreetLeg leg_at_end(const Walk& walk, Direction end, transit::Time departure);
    StreetLeg leg_between(const transit::Changes& changes, const transit::Ride& before, const transit::Ride& after);
    [[noreturn]] void refuse() const;

    Query& query_;
    TransitQuery& transit_;
    std::optional<TransitQuery::Workspace> workspace_;
    BothWays<JourneyEnd> ends_;
    BothWays<std::vector<Walk>> end_stops_;
    std::vector<StreetLeg> direct_legs_;  ///< Between places, within their limits.
    std::optional<StreetLeg> long_drive_;
    transit::Changes::Corrections corrections_;
    int tries_ = 0;
    bool is_corrected_ = false;  ///< Since the last search.
};

}  // namespace chemin

#pragma once

#include "engine/transit/journey_plan.hpp"
#include "engine/transit/transit_query.hpp"
#include "routing/transit/journey_search.hpp"

namespace chemin {

/// Finds journeys that ride, and whose street legs hold. It searches with the streets all open, drives each leg that it
/// finds at its own time, and searches again if any has proved slower. The arguments must outlive it.
class CheckedSearch {
public:
    struct Outcome {
        std::vector<JourneyPlan> plans{};
        /// When the first journey that was looked at leaves or, with `arrive_by`, the last arrives.
        std::optional<transit::Time> first_start{};
        bool depends_on_time = false;  ///< Whether a leg has proved slower that may be quicker at another time.
    };

    CheckedSearch(Query& query, TransitQuery& transit, const BothWays<JourneyEnd>& ends);

    bool has_stops_near(Direction end) const { return !usual_end_stops_[end].empty(); }
    /// If the ends are stops, and within a walk of each other.
    std::optional<StreetLeg> walk_between_ends();

    /// The best for each number of changes that end within `longest` of `time`.
    Outcome fastest(transit::Time time, transit::Seconds longest) { return find(time, longest, Metric::fastest); }
    /// Likewise those that no other beats in both price and time.
    Outcome cheapest(transit::Time time, transit::Seconds longest) { return find(time, longest, Metric::cheapest); }

private:
    using Walk = transit::Walk;

    void find_end_stops();
    Outcome find(transit::Time time, transit::Seconds longest, Metric metric);
    std::vector<transit::Itinerary> search(const transit::ChangeRules& rules, transit::Seconds longest, Metric metric);
    JourneyPlan plan_of(const transit::Itinerary& itinerary, const transit::Changes& changes);

    /// Finds the route of a leg at its departure. Returns what it really takes, which may be `kNever`.
    transit::Seconds drive(StreetLeg& leg, const Walk& walk, BothWays<const transit::Doorstep*> places);
    /// `earliest` is the time from which it may leave instead, if it proves slower.
    StreetLeg leg_at_end(const Walk& walk, Direction end, transit::Time departure, transit::Time earliest);
    StreetLeg leg_between(const transit::Changes& changes, const transit::Ride& before, const transit::Ride& after);

    Query& query_;
    TransitQuery& transit_;
    const BothWays<JourneyEnd>& ends_;
    std::optional<TransitQuery::Workspace> workspace_;
    BothWays<std::vector<Walk>> usual_end_stops_;
    transit::Time time_;

    // What the legs have shown.
    BothWays<std::vector<Walk>> end_stops_;
    transit::Changes::Corrections corrections_;
    std::size_t correction_count_ = 0;
    bool has_own_links_ = false;
};

}  // namespace chemin

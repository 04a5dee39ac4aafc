#include "engine/transit/checked_search.hpp"

#include "routing/transit/cheapest_search.hpp"

namespace chemin {

using transit::Itinerary;
using transit::kNever;

CheckedSearch::CheckedSearch(Query& query, TransitQuery& transit, const BothWays<JourneyEnd>& ends)
    : query_{query}, transit_{transit}, ends_{ends} {
    workspace_.emplace(transit, query.workspace());
    find_end_stops();
}

void CheckedSearch::find_end_stops() {
    for (const Direction end : kDirections) {
        std::vector<Walk>& walks = usual_end_stops_[end] = {};
        if (const std::optional<transit::Doorstep>& place = ends_[end].doorstep) {
            walks = std::move(transit_.stops_near(*workspace_, {&*place, 1}, end).front());
            continue;
        }
        for (const transit::StopId platform : ends_[end].platforms) {
            walks.push_back({platform});
            std::ranges::copy(workspace_->rules.changes.walks(workspace_->streets, platform, end),
                              std::back_inserter(walks));
        }
        transit::keep_quickest(walks);
    }
    end_stops_ = usual_end_stops_;
}

transit::Seconds CheckedSearch::drive(StreetLeg& leg, const Walk& walk, BothWays<const transit::Doorstep*> places) {
    if (!walk.is_on_streets) return leg.time;
    for (const Direction end : kDirections) {
        if (places[end] == nullptr) places[end] = &*leg.streets->doors()->doorsteps()[leg.doors[end]];
    }
    leg.route = leg.streets->route(query_.router(), *places.forward, *places.backward, leg.departure);
    if (!leg.route) return kNever;
    return leg.streets->as_travelled(walk.inside +
                                     Streets::time_of(leg.route->used().duration, *places.forward, *places.backward));
}

StreetLeg CheckedSearch::leg_at_end(const Walk& walk, Direction end, transit::Time departure, transit::Time earliest) {
    const JourneyEnd& own = ends_[end];
    if (std::ranges::count(own.platforms, walk.stop) > 0) return {nullptr, departure};
    StreetLeg leg{own.doorstep ? &transit_.at_end(end) : &transit_.between_stops(), departure, walk.time};
    leg.doors[end] = walk.other_door;
    leg.doors[opposite(end)] = walk.door;
    BothWays<const transit::Doorstep*> places;
    if (own.doorstep) places[end] = &*own.doorstep;
    const transit::Seconds taken = drive(leg, walk, places);
    if (taken <= walk.time) return leg;

    // Whoever leaves sooner may get through before a road closes or fills.
    for (const transit::Time sooner : {departure + walk.time - taken, earliest}) {
        if (sooner < earliest || sooner >= departure) continue;
        leg.departure = sooner;
        leg.time = drive(leg, walk, places);
        if (sooner + leg.time <= departure + walk.time) return leg;
    }
    ++correction_count_;
    for (Walk& other : end_stops_[end]) other.time = other.stop == walk.stop ? std::max(other.time, taken) : other.time;
    std::erase_if(end_stops_[end], [](const Walk& other) { return other.time == kNever; });
    return leg;
}

StreetLeg CheckedSearch::leg_between(const transit::Changes& changes, const transit::Ride& before,
                                     const transit::Ride& after) {
    if (after.stays_seated || before.to() == after.from()) return {nullptr, before.arrival()};
    const transit::Changes::Change change = changes.between(workspace_->streets, before, after);
    StreetLeg leg{
        &transit_.between_stops(), before.arrival(), change.walk.time, {change.walk.other_door, change.walk.door}};
    const transit::Seconds taken = drive(leg, change.walk, {});
    if (change.is_by_rule) {
        // The feed's change may go through a passage that the map lacks.
        if (taken > 2 * leg.time + transit::Seconds{60}) leg = {leg.streets, leg.departure, leg.time};
    } else if (taken > leg.time) {
        ++correction_count_;
        transit::Seconds& known = corrections_[{before.to(), after.from()}];
        known = std::max(known, taken);
    }
    return leg;
}

std::optional<StreetLeg> CheckedSearch::walk_between_ends() {
    for (;;) {
        const Walk* best = nullptr;
        for (const transit::StopId platform : ends_.backward.platforms) {
            const Walk* walk = find_walk(end_stops_.forward, platform);
            if (walk != nullptr && (best == nullptr || walk->time < best->time)) best = walk;
        }
        if (best == nullptr) return std::nullopt;
        const transit::Time departure =
            transit_.time() - (transit_.direction() == Direction::forward ? transit::Seconds{} : best->time);
        const std::size_t known = correction_count_;
        StreetLeg leg = leg_at_end(Walk{*best}, Direction::forward, departure, departure);
        if (correction_count_ == known) return leg;
    }
}

JourneyPlan CheckedSearch::plan_of(const Itinerary& itinerary, const transit::Changes& changes) {
    const std::vector<transit::Ride>& rides = itinerary.rides;
    const transit::Time earliest = transit_.direction() == Direction::forward ? time_ : itinerary.departure();
    JourneyPlan plan{rides};
    plan.street_legs.push_back(leg_at_end(itinerary.first_walk, Direction::forward, itinerary.departure(), earliest));
    for (std::size_t i = 1; i < rides.size(); ++i)
        plan.street_legs.push_back(leg_between(changes, rides[i - 1], rides[i]));
    plan.street_legs.push_back(
        leg_at_end(itinerary.last_walk, Direction::backward, rides.back().arrival(), rides.back().arrival()));
    return plan;
}

std::vector<Itinerary> CheckedSearch::search(const transit::ChangeRules& rules, transit::Seconds longest,
                                             Metric metric) {
    const transit::JourneyQuestion question{time_, transit_.direction(), longest, end_stops_,
                                            !ends_.forward.doorstep && correction_count_ == 0};
    const transit::RunsAt runs_at = std::bind_front(&TransitQuery::runs_at, &transit_);
    if (metric == Metric::fastest)
        return transit::JourneySearch{workspace_->raptor.get(), rules, runs_at}.best(question);
    const double price_per_second = transit_.at_end(Direction::forward).costing().tariff().hour_price / 3600;
    return find_cheapest(question, *runs_at(time_, question.direction), rules, transit_.payer(), price_per_second);
}

CheckedSearch::Outcome CheckedSearch::find(transit::Time time, transit::Seconds longest, Metric metric) {
    // By then, a closure probably spoils more legs than it takes to link the stops anew.
    constexpr std::size_t kMostCorrections = 48;
    // Where the request closes nothing of its own, only the time can make a leg slower.
    const bool is_by_time = !has_own_links_ && transit_.linked().stand_for(transit_.between_stops());
    if (is_by_time && correction_count_ > 0) {
        end_stops_ = usual_end_stops_;
        corrections_.clear();
        correction_count_ = 0;
    }
    time_ = time;
    const transit::SearchClock clock{time, transit_.direction()};
    for (Outcome outcome;; outcome.plans.clear()) {
        std::optional<transit::Changes> corrected;
        if (!corrections_.empty()) corrected.emplace(workspace_->rules.changes, corrections_);
        const transit::ChangeRules rules{corrected ? *corrected : workspace_->rules.changes, workspace_->streets,
                                         workspace_->rules.max_rides};
        const std::size_t known = correction_count_;
        for (const Itinerary& itinerary : search(rules, longest, metric)) {
            const transit::Time start =
                clock.direction == Direction::forward ? itinerary.departure() : itinerary.arrival();
            if (!outcome.first_start || clock.elapsed(start) < clock.elapsed(*outcome.first_start))
                outcome.first_start = start;
            outcome.plans.push_back(plan_of(itinerary, rules.changes));
        }
        if (correction_count_ == known) return outcome;
        outcome.depends_on_time = is_by_time;
        WorkLimit::spend(1000);
        if (correction_count_ < kMostCorrections || std::exchange(has_own_links_, true)) continue;
        workspace_.reset();
        transit_.take_streets_as_they_are();
        workspace_.emplace(transit_, query_.workspace());
        find_end_stops();
    }
}

}  // namespace chemin

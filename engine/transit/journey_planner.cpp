#include "engine/transit/journey_planner.hpp"

#include <fmt/core.h>

#include "engine/transit/timetable_names.hpp"
#include "routing/transit/cheapest_search.hpp"

namespace chemin {

using transit::Itinerary;
using transit::kNever;

JourneyPlanner::JourneyPlanner(Query& query, TransitQuery& transit) : query_{query}, transit_{transit} {
    workspace_.emplace(transit, query.workspace());
    find_ends();
    find_end_stops();
    if (!ends_.forward.waypoint) return;
    const Streets& first = transit.at_end(Direction::forward);
    const double metres = metres_between(ends_.forward.waypoint->location, ends_.backward.waypoint->location);
    for (const Streets* streets : {&first, &transit.walking()}) {
        const bool is_walk = streets == &transit.walking();
        std::optional<StreetLeg> leg =
            is_walk && metres > streets->reach_in_metres() ? std::nullopt : direct_leg(*streets);
        if (leg && leg->time <= transit.longest_journey()) {
            if (leg->time - streets->habits().parking <= streets->habits().limit) {
                direct_legs_.push_back(std::move(*leg));
            } else if (!is_walk) {
                long_drive_ = std::move(leg);
            }
        }
        if (is_walk) break;
    }
}

void JourneyPlanner::find_ends() {
    const std::vector<std::string>& names = query_.request().stops;
    if (!names.empty() && (names.size() != 2 || !query_.places().empty()))
        throw Refusal{Code::invalid_options, "A journey needs either two coordinates or two stops"};
    if (!names.empty() && !transit_.begins_on_foot() && !query_.request().carry_bike)
        throw Refusal{Code::invalid_options, "A journey between stops begins on foot; use that profile"};
    for (const Direction end : kDirections) {
        const std::size_t index = end == Direction::forward ? 0 : 1;
        if (names.empty()) {
            const Waypoint waypoint = query_.waypoint(index);
            ends_[end] = {{.location = waypoint.location.place()},
                          waypoint,
                          transit_.at_end(end).doorstep(query_.router().snapper(), waypoint)};
        } else {
            ends_[end].platforms = stops_named(transit_.timetable(), names[index]);
            ends_[end].point = point_of(transit_.timetable(), ends_[end].platforms.front());
        }
    }
}

void JourneyPlanner::find_end_stops() {
    for (const Direction end : kDirections) {
        std::vector<Walk>& walks = end_stops_[end] = {};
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
}

// With `arrive_by`, the time to leave depends on how long the leg takes, and that on the time. A few rounds settle it.
std::optional<StreetLeg> JourneyPlanner::direct_leg(const Streets& streets) {
    constexpr int kMostRounds = 6;
    const auto doorstep_at = [&](Direction end) -> std::optional<transit::Doorstep> {
        Snapper& snapper = query_.router().snapper();
        if (&streets == &transit_.at_end(end)) return ends_[end].doorstep;
        if (!snapper.nearest(streets.costing(), *ends_[end].waypoint)) return std::nullopt;
        return streets.doorstep(snapper, *ends_[end].waypoint);
    };
    const std::optional<transit::Doorstep> from = doorstep_at(Direction::forward);
    const std::optional<transit::Doorstep> to = doorstep_at(Direction::backward);
    StreetLeg leg{&streets, transit_.time()};
    for (int round = 0; from && to && round < kMostRounds; ++round) {
        leg.route = streets.route(query_.router(), *from, *to, leg.departure);
        if (!leg.route) break;
        leg.time = transit::at_pace(Streets::time_of(leg.route->used().duration, *from, *to), streets.habits().pace) +
                   streets.habits().parking;
        if (transit_.direction() == Direction::forward || leg.departure + leg.time <= transit_.time()) return leg;
        leg.departure = transit_.time() - leg.time;
    }
    return std::nullopt;
}

std::optional<StreetLeg> JourneyPlanner::walk_between_ends() {
    const Walk* best = nullptr;
    for (const transit::StopId platform : ends_.backward.platforms) {
        const Walk* walk = find_walk(end_stops_.forward, platform);
        if (walk != nullptr && (best == nullptr || walk->time < best->time)) best = walk;
    }
    if (best == nullptr || best->time > transit_.longest_journey()) return std::nullopt;
    const bool departs = transit_.direction() == Direction::forward;
    return leg_at_end(Walk{*best}, Direction::forward, departs ? transit_.time() : transit_.time() - best->time);
}

transit::Seconds JourneyPlanner::drive(StreetLeg& leg, const Walk& walk, BothWays<const transit::Doorstep*> places) {
    if (!walk.is_on_streets) return leg.time;
    for (const Direction end : kDirections) {
        if (places[end] == nullptr) places[end] = &*leg.streets->doors()->doorsteps()[leg.doors[end]];
    }
    leg.route = leg.streets->route(query_.router(), *places.forward, *places.backward, leg.departure);
    if (!leg.route) return kNever;
    return leg.streets->as_travelled(walk.inside +
                                     Streets::time_of(leg.route->used().duration, *places.forward, *places.backward));
}

StreetLeg JourneyPlanner::leg_at_end(const Walk& walk, Direction end, transit::Time departure) {
    const JourneyEnd& own = ends_[end];
    if (std::ranges::count(own.platforms, walk.stop) > 0) return {nullptr, departure};
    StreetLeg leg{own.doorstep ? &transit_.at_end(end) : &transit_.between_stops(), departure, walk.time};
    leg.doors[end] = walk.other_door;
    leg.doors[opposite(end)] = walk.door;
    BothWays<const transit::Doorstep*> places;
    if (own.doorstep) places[end] = &*own.doorstep;
    if (const transit::Seconds taken = drive(leg, walk, places); taken > walk.time) {
        is_corrected_ = true;
        for (Walk& other : end_stops_[end])
            other.time = other.stop == walk.stop ? std::max(other.time, taken) : other.time;
        std::erase_if(end_stops_[end], [](const Walk& other) { return other.time == kNever; });
    }
    return leg;
}

StreetLeg JourneyPlanner::leg_between(const transit::Changes& changes, const transit::Ride& before,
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
        is_corrected_ = true;
        transit::Seconds& known = corrections_[{before.to(), after.from()}];
        known = std::max(known, taken);
    }
    return leg;
}

std::vector<Itinerary> JourneyPlanner::search(const transit::ChangeRules& rules,
                                              std::optional<transit::Seconds> direct) {
    const Request& request = transit_.request();
    transit::JourneyQuestion question{transit_.time(), transit_.direction(), transit_.longest_journey(), end_stops_};
    question.is_between_stops = !ends_.forward.doorstep && tries_ == 1;
    transit::JourneySearch journeys{workspace_->raptor.get(), rules,
                                    std::bind_front(&TransitQuery::runs_at, &transit_)};
    if (request.window) {
        std::vector<Itinerary> found = journeys.best_within(question, transit_.window());
        std::erase_if(found,
                      [&](const Itinerary& one) { return direct && one.arrival() - one.departure() >= *direct; });
        return found;
    }
    if (direct) question.longest = *direct - transit::Seconds{1};
    std::vector<Itinerary> found = journeys.best(question);
    if (request.metric != Metric::cheapest || (found.empty() && !direct)) return found;

    const transit::SearchClock clock{question.time, question.direction};
    const transit::Seconds fastest =
        found.empty() ? *direct
                      : clock.elapsed(question.direction == Direction::forward ? found.back().arrival()
                                                                               : found.back().departure());
    question.longest = transit_.longest_journey();
    if (!request.max_duration)
        question.longest = std::min<transit::Seconds>(question.longest, 2 * fastest + std::chrono::hours{1});
    const double price_per_second = transit_.at_end(Direction::forward).costing().tariff().hour_price / 3600;
    std::ranges::move(find_cheapest(question, *transit_.runs_at(question.time, question.direction), rules,
                                    transit_.payer(), price_per_second),
                      std::back_inserter(found));
    return found;
}

std::optional<std::vector<JourneyPlan>> JourneyPlanner::try_to_plan() {
    is_corrected_ = false;
    std::optional<transit::Changes> corrected;
    if (!corrections_.empty()) corrected.emplace(workspace_->rules.changes, corrections_);
    const transit::ChangeRules rules{corrected ? *corrected : workspace_->rules.changes, workspace_->streets,
                                     workspace_->rules.max_rides};
    std::vector<StreetLeg> direct = direct_legs_;
    if (std::optional<StreetLeg> walk = walk_between_ends()) direct.push_back(std::move(*walk));
    std::ranges::stable_sort(direct, {}, &StreetLeg::time);
    const std::vector<Itinerary> found =
        search(rules, direct.empty() ? std::nullopt : std::optional{direct.front().time});

    std::vector<JourneyPlan> plans;
    const bool is_cheapest = transit_.request().metric == Metric::cheapest;
    if (!is_cheapest) {
        const bool is_beaten = !transit_.request().window && !found.empty() && found.front().boardings() == 1;
        direct.resize(direct.empty() || is_beaten ? 0 : 1);
    }
    for (StreetLeg& leg : direct) plans.push_back({{}, {std::move(leg)}});
    for (const Itinerary& itinerary : found) {
        const std::vector<transit::Ride>& rides = itinerary.rides;
        JourneyPlan& plan = plans.emplace_back(JourneyPlan{rides});
        plan.street_legs.push_back(leg_at_end(itinerary.first_walk, Direction::forward, itinerary.departure()));
        for (std::size_t i = 1; i < rides.size(); ++i)
            plan.street_legs.push_back(leg_between(rules.changes, rides[i - 1], rides[i]));
        plan.street_legs.push_back(leg_at_end(itinerary.last_walk, Direction::backward, rides.back().arrival()));
    }
    return is_corrected_ ? std::nullopt : std::optional{std::move(plans)};
}

std::vector<JourneyPlan> JourneyPlanner::plan() {
    // By then, a closure probably spoils more legs than it takes to link the stops anew.
    constexpr int kTriesWithOpenStreets = 24;
    std::optional<std::vector<JourneyPlan>> plans;
    for (tries_ = 1; !(plans = try_to_plan()); ++tries_) {
        WorkLimit::spend(1000);
        if (tries_ != kTriesWithOpenStreets) continue;
        workspace_.reset();
        transit_.take_streets_as_they_are();
        workspace_.emplace(transit_, query_.workspace());
        find_end_stops();
    }
    if (plans->empty()) refuse();
    const auto is_slower = [&](const JourneyPlan& plan) {
        const bool departs = transit_.direction() == Direction::forward;
        return (departs ? plan.arrival() - transit_.time() : transit_.time() - plan.departure()) > long_drive_->time;
    };
    if (long_drive_ && std::ranges::all_of(*plans, is_slower)) plans->insert(plans->begin(), {{}, {*long_drive_}});
    return std::move(*plans);
}

void JourneyPlanner::refuse() const {
    for (const Direction end : kDirections) {
        if (!end_stops_[end].empty()) continue;
        throw Refusal{Code::no_route,
                      fmt::format("No stop lies within {} s of the {}", transit_.at_end(end).habits().limit.count(),
                                  end == Direction::forward ? "start" : "end")};
    }
    const Request& request = transit_.request();
    throw Refusal{Code::no_route,
                  fmt::format("No journey joins these places within {} of that time{}",
                              request.max_duration ? fmt::format("{} s", transit_.longest_journey().count()) : "a day",
                              request.carry_bike ? ", on trips that the feed marks as taking bicycles" : "")};
}

}  // namespace chemin

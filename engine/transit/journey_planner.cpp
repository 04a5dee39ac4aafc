#include "engine/transit/journey_planner.hpp"

#include <fmt/core.h>

#include "engine/transit/timetable_names.hpp"

namespace chemin {

JourneyPlanner::JourneyPlanner(Query& query, TransitQuery& transit)
    : query_{query}, transit_{transit}, clock_{transit.time(), transit.direction()} {
    find_ends();
    search_.emplace(query, transit, ends_);
    find_direct_legs();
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

// With `arrive_by`, the time to leave depends on how long the leg takes, and that on the time. A few rounds settle it.
std::optional<StreetLeg> JourneyPlanner::direct_leg(const Streets& streets) {
    constexpr int kMostRounds = 6;
    const auto doorstep_at = [&](Direction end) {
        if (&streets == &transit_.at_end(end)) return ends_[end].doorstep;
        return streets.doorstep_if_any(query_.router().snapper(), *ends_[end].waypoint);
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

void JourneyPlanner::find_direct_legs() {
    const auto add = [&](std::optional<StreetLeg> leg, bool may_be_long) {
        if (!leg || leg->time > transit_.longest_journey()) return;
        if (leg->streets == nullptr || leg->time - leg->streets->habits().parking <= leg->streets->habits().limit) {
            direct_.push_back({{}, {std::move(*leg)}});
        } else if (may_be_long) {
            long_drive_ = {{}, {std::move(*leg)}};
        }
    };
    if (!ends_.forward.waypoint) return add(search_->walk_between_ends(), false);
    if (!transit_.begins_on_foot()) add(direct_leg(transit_.at_end(Direction::forward)), true);
    if (metres_between(ends_.forward.waypoint->location, ends_.backward.waypoint->location) <=
        transit_.walking().reach_in_metres())
        add(direct_leg(transit_.walking()), false);
    std::ranges::stable_sort(direct_, {}, &JourneyPlan::duration);
}

transit::Seconds JourneyPlanner::start_of(const JourneyPlan& plan) const {
    return clock_.elapsed(clock_.direction == Direction::forward ? plan.departure() : plan.arrival());
}

transit::Seconds JourneyPlanner::end_of(const JourneyPlan& plan) const {
    return clock_.elapsed(clock_.direction == Direction::forward ? plan.arrival() : plan.departure());
}

// A leg that is closed for the first vehicle may be open for a later one, so the search then tries those too.
std::vector<JourneyPlan> JourneyPlanner::fastest() {
    constexpr int kMostStarts = 30;
    std::vector<JourneyPlan> plans(direct_.begin(), direct_.begin() + (direct_.empty() ? 0 : 1));
    transit::Seconds longest =
        plans.empty() ? transit_.longest_journey() : plans.front().duration() - transit::Seconds{1};
    transit::Seconds start{};
    for (int count = 0; count < kMostStarts && start <= longest; ++count) {
        CheckedSearch::Outcome outcome = search_->fastest(clock_.time(start), longest - start);
        if (!outcome.plans.empty()) longest = end_of(outcome.plans.front());
        std::ranges::move(outcome.plans, std::back_inserter(plans));
        if (!outcome.depends_on_time) break;
        start = clock_.elapsed(outcome.first_start.value()) + transit::Seconds{1};
    }
    std::ranges::stable_sort(plans, {}, [&](const JourneyPlan& plan) {
        return std::tuple{plan.transfers(), end_of(plan), plan.duration()};
    });
    std::vector<JourneyPlan> best;
    for (JourneyPlan& plan : plans) {
        if (best.empty() || end_of(plan) < end_of(best.back())) best.push_back(std::move(plan));
    }
    return best;
}

// The best journeys stay the best until the first of them has left, so the next search begins just after that.
std::vector<JourneyPlan> JourneyPlanner::within_window() {
    const transit::Seconds longest = transit_.longest_journey();
    std::vector<JourneyPlan> plans;
    for (transit::Seconds start{}; start <= std::min(transit_.window(), longest); ++start) {
        CheckedSearch::Outcome outcome = search_->fastest(clock_.time(start), longest - start);
        if (!outcome.first_start) break;
        start = clock_.elapsed(*outcome.first_start);
        const bool is_next_after_window = plans.empty() && direct_.empty() && start > transit_.window();
        for (JourneyPlan& plan : outcome.plans) {
            const bool is_beaten = !direct_.empty() && plan.duration() >= direct_.front().duration();
            if (!is_beaten && (start_of(plan) <= transit_.window() || is_next_after_window))
                plans.push_back(std::move(plan));
        }
    }
    std::ranges::stable_sort(plans, {}, [&](const JourneyPlan& plan) {
        return std::tuple{-start_of(plan), end_of(plan), plan.transfers()};
    });
    std::vector<JourneyPlan> best;
    for (JourneyPlan& plan : plans) {
        const auto beats = [&](const JourneyPlan& later) {
            return end_of(later) <= end_of(plan) && later.transfers() <= plan.transfers();
        };
        if (std::ranges::none_of(best, beats)) best.push_back(std::move(plan));
    }
    if (!direct_.empty()) best.push_back(direct_.front());
    std::ranges::stable_sort(best, {}, [](const JourneyPlan& plan) {
        return std::pair{plan.departure(), plan.transfers()};
    });
    return best;
}

void JourneyPlanner::add_cheapest(std::vector<JourneyPlan>& plans) {
    transit::Seconds longest = transit_.longest_journey();
    if (!transit_.request().max_duration)
        longest = std::min<transit::Seconds>(longest, 2 * end_of(plans.back()) + std::chrono::hours{1});
    std::ranges::move(search_->cheapest(clock_.origin, longest).plans, std::back_inserter(plans));
    plans.insert(plans.end(), direct_.begin(), direct_.end());
}

std::vector<JourneyPlan> JourneyPlanner::plan() {
    std::vector<JourneyPlan> plans = transit_.request().window ? within_window() : fastest();
    if (transit_.request().metric == Metric::cheapest && !plans.empty()) add_cheapest(plans);
    const auto is_slower = [&](const JourneyPlan& plan) { return end_of(plan) > long_drive_->duration(); };
    if (long_drive_ && std::ranges::all_of(plans, is_slower)) plans.insert(plans.begin(), *long_drive_);
    if (plans.empty()) refuse();
    return plans;
}

void JourneyPlanner::refuse() const {
    for (const Direction end : kDirections) {
        if (search_->has_stops_near(end)) continue;
        throw Refusal{Code::no_route,
                      fmt::format("No stop lies within {} s of the {}", transit_.at_end(end).habits().limit.count(),
                                  end == Direction::forward ? "start" : "end")};
    }
    if (transit_.runs_at(clock_.origin, clock_.direction)->routes().empty())
        throw Refusal{Code::no_route, "No trip that the request may use runs within a day of that time"};
    const Request& request = transit_.request();
    throw Refusal{Code::no_route,
                  fmt::format("No journey joins these places within {} of that time{}",
                              request.max_duration ? fmt::format("{} s", transit_.longest_journey().count()) : "a day",
                              request.carry_bike ? ", on trips that the feed marks as taking bicycles" : "")};
}

}  // namespace chemin

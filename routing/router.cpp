#include "routing/router.hpp"

#include <cassert>
#include <functional>

#include "routing/clock/route_times.hpp"
#include "routing/clock/timed_router.hpp"
#include "routing/snapping/cut_off.hpp"
#include "support/refusal.hpp"

namespace chemin {

Route Router::route(const Method& method, std::span<const Waypoint> waypoints, bool continue_straight) {
    assert(waypoints.size() >= 2);
    const Costing& costing = method.costing;
    if (costing.varies()) {
        std::optional<Route> found =
            TimedRouter{*this, method, continue_straight}.route(snapper_.candidates(method, waypoints));
        if (!found) throw Refusal{Code::no_route, "No route: no open roads join these points at that time"};
        return std::move(*found);
    }
    std::vector<Snap> snaps;
    snaps.reserve(waypoints.size());
    for (const Waypoint& waypoint : waypoints)
        snaps.push_back(snapper_.require_nearest(costing, waypoint, snaps.size()));
    if (std::optional<Route> found = join(method, snaps, continue_straight)) return std::move(*found);

    if (costing.closes_roads()) return route_round_pockets(method, waypoints, continue_straight);
    if (!fallbacks_.connects(method, snaps, continue_straight)) {
        const auto chosen = fallbacks_.choose(method, snapper_.candidates(method, waypoints), continue_straight);
        if (!chosen) throw Refusal{Code::no_route, "No route: the roads at these points are not connected"};
        if (std::optional<Route> found = join(method, *chosen, continue_straight)) return std::move(*found);
    }
    throw Refusal{Code::no_route, "No route: the request's options or a closure cut every way between these points"};
}

Route Router::route_round_pockets(const Method& method, std::span<const Waypoint> waypoints, bool continue_straight) {
    const Costing& costing = method.costing;
    const std::vector<SnapCandidates> candidates = snapper_.candidates(method, waypoints);
    std::vector<Snap> nearest;
    std::ranges::transform(candidates, std::back_inserter(nearest),
                           [](const SnapCandidates& choice) { return choice[0]; });
    const std::size_t end = unreached(nearest);

    const auto has_fallback = [](const SnapCandidates& choice) { return !choice[1].is_at(choice[0]); };
    if (std::ranges::any_of(candidates, has_fallback)) {
        const auto chosen = fallbacks_.choose(method, candidates, continue_straight);
        if (std::optional<Route> found = chosen ? join(method, *chosen, continue_straight) : std::nullopt)
            return std::move(*found);
    }

    const Costing plain{costing.network(), Weighting{}};
    if (!fallbacks_.connects({plain}, std::array{candidates[end - 1][1], candidates[end][1]}, false))
        throw Refusal{Code::no_route, "No route: the roads at these points are not connected"};
    throw Refusal{Code::no_route, "No route: " + describe_cut(costing, waypoints, candidates, end)};
}

// `join` counts waypoints in a row at one place as one stop.
std::size_t Router::unreached(std::span<const Snap> snaps) const {
    std::size_t end = 0;
    for (std::size_t stops = 0; stops < stops_reached_; ++end) stops += snaps[end].is_at(snaps[end + 1]) ? 0 : 1;
    return end;
}

std::optional<Route> Router::join(const Method& method, std::span<const Snap> snaps, bool continue_straight,
                                  Instant departure) {
    assert(snaps.size() >= 2);
    const LiveRoads& roads = method.costing.roads();
    const auto fresh_start = [&](const Snap& snap, std::size_t last_leg, Instant time) {
        std::vector<Arrival> starts;
        for (const Position position : departures(roads, snap)) starts.push_back({position, 0, last_leg, time});
        return starts;
    };
    legs_.clear();
    std::vector<Arrival> reached = fresh_start(snaps.front(), kNoLeg, departure);
    std::size_t last_leg = kNoLeg;

    // Waypoints in a row at one place count as one; their empty legs are added at the end.
    std::vector<Snap> stops(snaps.begin(), snaps.end());
    stops.erase(std::unique(stops.begin(), stops.end(), std::mem_fn(&Snap::is_at)), stops.end());
    for (std::size_t i = 1; i < stops.size(); ++i) {
        const std::vector<Position> ends = arrivals(roads, stops[i]);
        const bool is_last = i + 1 == stops.size();
        std::vector<Arrival> next;
        std::optional<Arrival> across = walk(method.costing, reached, stops[i - 1], stops[i]);
        if (continue_straight && !is_last && !stops[i].square_access && !across) {
            for (const Position& end : ends) {
                if (const std::optional<Arrival> arrival = advance(method, reached, {&end, 1}))
                    next.push_back(*arrival);
            }
        } else if (const std::optional<Arrival> arrival = advance(method, reached, ends); arrival || across) {
            const Arrival& best = !arrival || (across && across->cost <= arrival->cost) ? *across : *arrival;
            last_leg = best.last_leg;
            if (is_last) break;
            next = fresh_start(stops[i], last_leg, best.time);
        }
        stops_reached_ = i;
        if (next.empty()) return std::nullopt;
        reached = std::move(next);
    }

    Route route{{snaps.begin(), snaps.end()}, std::vector<Leg>(snaps.size() - 1)};
    if (method.costing.varies()) route.departure = departure;
    for (std::size_t i = route.legs.size(); i-- > 0;) {
        if (snaps[i].is_at(snaps[i + 1])) {
            route.legs[i] = standing_leg(roads, snaps[i]);
        } else {
            route.legs[i] = std::move(legs_[last_leg].leg);
            last_leg = legs_[last_leg].previous;
        }
    }
    return route;
}

std::optional<Router::Arrival> Router::walk(const Costing& costing, std::span<const Arrival> reached, const Snap& from,
                                            const Snap& to) {
    const std::optional<SquareWalk> found = walk_between(costing.roads(), from, to);
    if (!found || reached.empty()) return std::nullopt;
    const Arrival& start = *std::ranges::min_element(reached, {}, &Arrival::cost);
    legs_.push_back({walking_leg(costing.roads(), from.square_access ? from : to, *found), start.last_leg});
    return Arrival{{}, cost_of(costing, &*found), legs_.size() - 1, start.time + found->used.duration};
}

std::optional<Leg> Router::drive(const Method& method, Position from, Position to) {
    legs_.clear();
    if (!advance(method, std::array{Arrival{from}}, std::array{to})) return std::nullopt;
    return std::move(legs_.back().leg);
}

std::optional<Router::Arrival> Router::advance(const Method& method, std::span<const Arrival> from,
                                               std::span<const Position> to) {
    const Costing& costing = method.costing;
    if (costing.varies()) return advance_in_time(method, from, to);
    // Only differences between the starts matter. Taking off the least keeps costs within a hierarchy's 32 bits.
    Cost base_cost = kInfinity;
    for (const Arrival& start : from) base_cost = std::min(base_cost, start.cost);

    struct {
        Cost cost = kInfinity;
        const Arrival* start = nullptr;
        Position end;
    } best;
    sources_.clear();
    source_origins_.clear();
    targets_.clear();
    for (const Arrival& start : from) {
        for_each_source(costing, start.position, [&](VertexId vertex, Cost cost, const Quantities&) {
            sources_.push_back({vertex, start.cost - base_cost + cost});
            source_origins_.push_back(&start);
        });
        for (const Position end : to) {
            const auto used = is_ahead(start.position, end) ? drive_along(costing, start.position, end) : std::nullopt;
            const Cost cost =
                used ? start.cost - base_cost + cost_between(costing, start.position, end, *used) : kInfinity;
            if (cost < best.cost) best = {cost, &start, end};
        }
    }
    for (const Position end : to) {
        if (const auto used = drive_into(costing, end))
            targets_.push_back({end.vertex, cost_into(costing, end, *used)});
    }

    const Cost searched = finder_.search(method, {sources_, targets_});
    settled_ += finder_.settled();
    std::span<const VertexId> path;
    if (searched < best.cost) {
        path = finder_.path();
        const auto source = std::ranges::min_element(
            sources_, {}, [&](const Seed& seed) { return seed.vertex == path.front() ? seed.cost : kInfinity; });
        best = {searched, source_origins_[static_cast<std::size_t>(source - sources_.begin())],
                *std::ranges::find(to, path.back(), &Position::vertex)};
    }
    if (best.start == nullptr) return std::nullopt;

    legs_.push_back({make_leg(costing.network(), best.start->position, path, best.end), best.start->last_leg});
    return Arrival{{costing.roads().after_stop(best.end.vertex), best.end.at}, best.cost, legs_.size() - 1};
}

std::optional<Router::Arrival> Router::advance_in_time(const Method& method, std::span<const Arrival> from,
                                                       std::span<const Position> to) {
    const Costing& costing = method.costing;
    Cost base_cost = kInfinity;
    for (const Arrival& start : from) base_cost = std::min(base_cost, start.cost);
    std::vector<TimedPosition> starts;
    for (const Arrival& start : from) starts.push_back({start.position, {start.cost - base_cost, start.time}});
    const TimedPath found = search_in_time(method, {costing, Direction::forward}, starts, to);
    if (!found.moment.is_reached()) return std::nullopt;

    const Arrival& start = from[found.start];
    Leg leg = make_leg(costing.network(), start.position, found.vertices, found.goal.position);
    time_leg(costing, leg, start.time);
    assert(start.time + leg.used.duration == found.moment.time);
    legs_.push_back({std::move(leg), start.last_leg});
    return Arrival{{costing.roads().after_stop(found.goal.vertex), found.goal.position.at},
                   found.moment.cost,
                   legs_.size() - 1,
                   found.moment.time};
}

TimedPath Router::search_in_time(const Method& method, const Stepper& stepper, std::span<const TimedPosition> starts,
                                 std::span<const Position> goals) {
    TimedPath found = finder_.search_in_time(method, stepper, starts, goals);
    settled_ += finder_.settled();
    return found;
}

}  // namespace chemin

#include <fmt/core.h>

#include "engine/query.hpp"
#include "engine/results/route_details.hpp"
#include "routing/clock/period_indexes.hpp"
#include "routing/clock/route_times.hpp"
#include "routing/match/matcher.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// In a trace, `radiuses` gives each point's accuracy. Where it does not, the trace itself tells.
std::vector<Fix> fixes_of(Query& query) {
    const Request& request = query.request();
    constexpr double kBestAccuracy = 1;
    const std::span<const double> timestamps = request.timestamps;
    std::vector<Fix> fixes;
    for (const Waypoint& waypoint : query.waypoints()) fixes.push_back({waypoint, waypoint.radius});
    std::optional<double> estimate;
    for (Fix& fix : fixes) {
        const auto& radiuses = request.radiuses;
        const bool is_given = !radiuses.empty() && radiuses[radiuses.size() > 1 ? fix.waypoint.number : 0];
        if (!is_given && !estimate) estimate = estimate_accuracy(query.router().snapper(), query.costing(), fixes);
        set_accuracy(fix, is_given ? std::max(fix.accuracy, kBestAccuracy) : *estimate);
    }
    if (timestamps.size() == 1) throw Refusal{Code::invalid_options, "timestamps needs one for each coordinate"};
    for (std::size_t i = 0; i < timestamps.size(); ++i) {
        if (i > 0 && timestamps[i] < timestamps[i - 1])
            throw Refusal{Code::invalid_value, fmt::format("timestamps must not fall, but element {} does", i)};
        fixes[i].time = timestamps[i];
    }
    return fixes;
}

/// Timestamps that count from 1970 tell when a trace was driven. Nothing if they do not, or if that does not matter.
std::optional<Request> with_time_of_trace(const Request& request, const LiveProfile& profile) {
    constexpr double kYear2001 = 1e9;
    constexpr double kYear2286 = 1e10;
    const double start = request.timestamps.empty() ? 0 : request.timestamps.front();
    if (has_time(request) || !(start >= kYear2001 && start < kYear2286) || !profile.network().roads ||
        !varies_in_time(*profile.network().roads) || algorithm_of(request) != Algorithm::automatic)
        return std::nullopt;
    Request dated = request;
    dated.depart_at = spell(WrittenTime{std::chrono::seconds{std::llround(start)}, false});
    return dated;
}

/// Joins the matching's legs, so that they end only at `leg_ends` and at its own two ends.
void add_matching(const Query& query, Matching matching, std::span<const std::size_t> leg_ends, api::Match& result) {
    const std::span<const double> timestamps = query.request().timestamps;
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < matching.points.size(); ++i) {
        const auto [fix, alternatives, is_off_road] = matching.points[i];
        api::Match::Tracepoint point{waypoint_of(query.costing().roads(), matching.route.snaps[i], query.request()),
                                     result.matchings.size(), std::nullopt, alternatives};
        if (!timestamps.empty()) point.timestamp = timestamps[fix];
        point.off_road = is_off_road;
        if (i == 0 || i + 1 == matching.points.size() || std::ranges::binary_search(leg_ends, fix)) {
            point.waypoint_index = kept.size();
            kept.push_back(i);
        }
        result.tracepoints[fix] = std::move(point);
    }
    keep_waypoints(matching.route, kept);
    if (query.costing().clock() != nullptr) {
        const double later = timestamps.empty() ? 0 : timestamps[matching.points.front().fix] - timestamps[0];
        matching.route.departure = query.costing().anchor(matching.route.snaps.front().edge) + Duration::nearest(later);
        set_times(query.costing(), matching.route);
    }
    api::Match::Matching& details = result.matchings.emplace_back(
        api::Match::Matching{details_of(query.costing(), matching.route, query.request()), matching.confidence});
    const auto observed = [&](std::size_t from, std::size_t to) -> std::optional<double> {
        if (timestamps.empty()) return std::nullopt;
        return timestamps[matching.points[to].fix] - timestamps[matching.points[from].fix];
    };
    details.observed_duration = observed(kept.front(), kept.back());
    for (std::size_t i = 0; i < details.legs.size(); ++i) {
        api::RouteLeg& leg = details.legs[i];
        leg.observed_duration = observed(kept[i], kept[i + 1]);
        for (const auto& walk : matching.route.legs[i].walks) leg.off_road_distance += walk->used.length.units();
        details.off_road_distance += leg.off_road_distance;
    }
}

std::vector<api::Match::Stop> stops_of(std::span<const Fix> fixes, double least_seconds) {
    std::vector<api::Match::Stop> stops;
    if (!fixes.front().time) return stops;
    for (const auto [first, last, place] : standstills_of(fixes, least_seconds))
        stops.push_back({place.place(), first, last, *fixes[first].time, *fixes[last].time - *fixes[first].time});
    return stops;
}

}  // namespace

api::Match Transaction::match(Places places, const Request& request) const {
    const std::optional<Request> dated = with_time_of_trace(request, profile(request.profile));
    Query query{*this, Service::match, places, dated ? *dated : request};
    query.expect_coordinates(2, limits().match_coordinates);
    const std::vector<Fix> fixes = fixes_of(query);
    const std::vector<std::size_t> leg_ends = query.leg_ends();
    const MatchSettings settings{.splits_at_gaps = is_word(request.gaps, "split"), .skips_close_fixes = request.tidy};

    api::Match result;
    result.tracepoints.resize(fixes.size());
    // Whoever made the trace has passed, so every road counts as open that ever is.
    const Costing& costing = query.costing();
    const Method method = query.method();
    std::optional<Costing> during;
    if (costing.varies())
        during = costing.during(
            Phase::from(costing.roads(), *costing.clock(), costing.clock()->anchor(ZoneId{0}), Direction::forward)
                .period);
    for (Matching& matching :
         match_trace(during ? method_during(method, *during) : method, query.router(), fixes, settings))
        add_matching(query, std::move(matching), leg_ends, result);
    result.stops = stops_of(fixes, request.min_stop);
    if (request.skip_waypoints) result.tracepoints.clear();
    return query.stamped(std::move(result));
}

}  // namespace chemin

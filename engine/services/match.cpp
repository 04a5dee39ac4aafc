#include <fmt/core.h>

#include "engine/query.hpp"
#include "routing/match/matcher.hpp"

namespace chemin {
namespace {

/// In a trace, `radiuses` gives each point's accuracy. Where it does not, the trace itself tells.
std::vector<Fix> fixes_of(Query& query, const RequestOptions& options) {
    constexpr double kBestAccuracy = 1;
    const std::span<const double> timestamps = options.timestamps;
    std::vector<Fix> fixes;
    for (const Waypoint& waypoint : query.waypoints()) fixes.push_back({waypoint, waypoint.radius});
    std::optional<double> estimate;
    for (Fix& fix : fixes) {
        const bool is_given = !options.radiuses.empty() && options.radiuses[fix.waypoint.number];
        if (!is_given && !estimate) estimate = estimate_accuracy(query.router().snapper(), query.costing(), fixes);
        fix.accuracy = is_given ? std::max(fix.accuracy, kBestAccuracy) : *estimate;
        fix.waypoint.radius = search_radius(fix.accuracy);
        fix.waypoint.snaps_to_any = true;
    }
    for (std::size_t i = 0; i < timestamps.size(); ++i) {
        if (i > 0 && timestamps[i] < timestamps[i - 1])
            throw Refusal{Code::invalid_value, fmt::format("timestamps must not fall, but element {} does", i)};
        fixes[i].time = timestamps[i];
    }
    return fixes;
}

/// Joins the matching's legs, so that they end only at `leg_ends` and at its own two ends.
void add_matching(Matching matching, std::span<const std::size_t> leg_ends, MatchResult& result) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < matching.points.size(); ++i) {
        const auto [fix, alternatives] = matching.points[i];
        MatchResult::Tracepoint point{matching.route.snaps[i], result.matchings.size(), std::nullopt, alternatives};
        if (i == 0 || i + 1 == matching.points.size() || std::ranges::binary_search(leg_ends, fix)) {
            point.waypoint = kept.size();
            kept.push_back(i);
        }
        result.tracepoints[fix] = std::move(point);
    }
    keep_waypoints(matching.route, kept);
    result.matchings.push_back({std::move(matching.route), matching.confidence});
}

}  // namespace

MatchResult Engine::match(const Request& request) const {
    Query query{*this, Service::match, request};
    query.expect_coordinates(2, query.limits().match_coordinates);
    const RequestOptions& options = request.options;
    const std::vector<Fix> fixes = fixes_of(query, options);
    const std::vector<std::size_t> leg_ends = query.leg_ends();
    const MatchSettings settings{.splits_at_gaps = options.gaps == Gaps::split, .skips_close_fixes = options.tidy};

    MatchResult result{query.result()};
    result.tracepoints.resize(fixes.size());
    for (Matching& matching : match_trace(query.method(), query.router(), fixes, settings))
        add_matching(std::move(matching), leg_ends, result);
    return result;
}

}  // namespace chemin

#include <fmt/format.h>

#include "http/reply/route_writer.hpp"
#include "http/request/common_options.hpp"
#include "http/services/service.hpp"
#include "routing/match/matcher.hpp"

namespace chemin {
namespace {

/// Here `radiuses` gives each point's accuracy.
std::vector<Fix> take_fixes(Query& query) {
    constexpr double kBestAccuracy = 1;
    std::vector<Fix> fixes;
    for (const Waypoint& waypoint : take_waypoints(query, Fix{}.accuracy)) {
        Fix& fix = fixes.emplace_back(Fix{waypoint, std::max(waypoint.radius, kBestAccuracy)});
        fix.waypoint.radius = search_radius(fix.accuracy);
    }
    const std::vector<std::string_view> times = query.options.per_coordinate("timestamps", fixes.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
        fixes[i].time = read_number("An element of timestamps", times[i], 0, 1e15);
        if (i > 0 && fixes[i].time < fixes[i - 1].time) {
            throw Refusal{Code::invalid_value, fmt::format("timestamps must not fall, but element {} does", i)};
        }
    }
    return fixes;
}

struct Tracepoint {
    const Trellis::State* state = nullptr;
    std::size_t matching = 0;
    std::optional<std::size_t> waypoint{};
};

/// Joins legs so that they end only at `leg_ends` and at the ends of a matching, and tells what became of each fix.
std::vector<Tracepoint> cut_legs(std::span<Matching> matchings, std::span<const std::size_t> leg_ends) {
    std::vector<Tracepoint> points(leg_ends.back() + 1);
    for (std::size_t number = 0; number < matchings.size(); ++number) {
        const std::span<const Trellis::State> states = matchings[number].states;
        std::vector<std::size_t> kept;
        for (std::size_t i = 0; i < states.size(); ++i) {
            Tracepoint& point = points[states[i].fix] = {&states[i], number};
            if (i > 0 && i + 1 < states.size() && !std::ranges::binary_search(leg_ends, states[i].fix)) continue;
            point.waypoint = kept.size();
            kept.push_back(i);
        }
        keep_waypoints(matchings[number].route, kept);
    }
    return points;
}

void write_tracepoint(Json& json, const Roads& roads, const Tracepoint& point, const WaypointFormat& format) {
    if (point.state == nullptr) return json.value(nullptr);
    json.object([&] {
        format.write_members(json, roads, point.state->spot);
        json.member("matchings_index", point.matching);
        point.waypoint ? json.member("waypoint_index", *point.waypoint) : json.member("waypoint_index", nullptr);
        json.member("alternatives_count", point.state->rivals);
    });
}

}  // namespace

void serve_match(const Call& call) {
    constexpr std::array<std::string_view, 2> kGaps{"ignore", "split"};
    call.expect_coordinates(2, call.limits.match_coordinates);
    Options& options = call.query.options;
    const Method method = call.take_served_method();
    const std::vector<Fix> fixes = take_fixes(call.query);
    const std::vector<std::size_t> leg_ends = call.take_leg_ends();
    const MatchSettings settings{options.choice("gaps", kGaps, true), options.flag("tidy", false)};
    const RouteFormat format = RouteFormat::take(options);
    const WaypointFormat waypoint_format = WaypointFormat::take(options);
    options.refuse_leftovers();

    std::vector<Matching> matchings = match_trace(method, call.workspace.router, call.workspace.tree, fixes, settings);
    const std::vector<Tracepoint> points = cut_legs(matchings, leg_ends);

    Json& json = call.json;
    json.key("matchings").array([&] {
        for (const Matching& matching : matchings) {
            json.object([&] {
                json.member("confidence", Rounded<3>{matching.confidence});
                write_route_members(json, call.costing, matching.route, format);
            });
        }
    });
    if (waypoint_format.skipped) return;
    json.key("tracepoints").array([&] {
        for (const Tracepoint& point : points) write_tracepoint(json, call.costing.roads(), point, waypoint_format);
    });
}

}  // namespace chemin

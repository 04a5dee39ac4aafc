#include "engine/query.hpp"

#include <fmt/core.h>

#include <numeric>

#include "engine/option_types.hpp"

namespace chemin {
namespace {

const RequestOptions& checked_options(Service service, const Request& request, const RequestLimits& limits) {
    option::check_all(service, request.options, request.coordinates.size());
    std::size_t corners = 0;
    for (const Polygon& rings : request.options.avoid) {
        for (const Ring& ring : rings) corners += ring.size();
    }
    if (corners > limits.polygon_corners) {
        throw Refusal{Code::too_big,
                      fmt::format("avoid has {} corners; the limit is {}", corners, limits.polygon_corners)};
    }
    return request.options;
}

const LiveProfile& fit_for(Query::Needs needs, const LiveProfile& profile) {
    if (needs == Query::Needs::any_map || profile.network().roads) return profile;
    throw Refusal{Code::invalid_service,
                  "This map is a plain graph with no roads; use 'chemin route' or 'chemin batch'"};
}

}  // namespace

Query::Query(const Engine& engine, Service service, const Request& request, Needs needs)
    : Query{engine, service, request, needs, engine.snapshot()} {}

Query::Query(const Engine& engine, Service service, const Request& request, Needs needs,
             std::shared_ptr<const Snapshot> snapshot)
    : engine_{engine},
      service_{service},
      request_{request},
      profile_{fit_for(needs, snapshot->profiles[engine.find_profile(*snapshot, request.profile)])},
      result_{std::move(snapshot), {profile_.network(), checked_options(service, request, limits())}},
      method_choice_{profile_, result_.costing, engine.weight_cache()},
      workspace_{engine.workspaces()} {}

void Query::expect_coordinates(std::size_t least, std::size_t most) const {
    const std::size_t count = request_.coordinates.size();
    if (count < least || (count > most && least == most)) {
        throw Refusal{Code::invalid_options,
                      fmt::format("The {} service needs {} {} coordinate{}, not {}", name_of(service_),
                                  least == most ? "exactly" : "at least", least, least == 1 ? "" : "s", count)};
    }
    if (count > most) {
        throw Refusal{Code::too_big, fmt::format("The {} service takes at most {} coordinates, not {}",
                                                 name_of(service_), most, count)};
    }
}

std::vector<Waypoint> Query::waypoints(double default_radius) const {
    constexpr double kRoundTheWorld = 4.1e7;
    const RequestOptions& options = request_.options;
    std::vector<Waypoint> waypoints;
    waypoints.reserve(request_.coordinates.size());
    for (const Coordinate location : request_.coordinates) {
        const auto own = [i = waypoints.size()](const auto& list) { return list.empty() ? std::nullopt : list[i]; };
        Waypoint& waypoint = waypoints.emplace_back(
            Waypoint{.location = location,
                     .radius = std::min(own(options.radiuses).value_or(default_radius), kRoundTheWorld),
                     .approach = own(options.approaches).value_or(Approach::unrestricted),
                     .snaps_to_any = options.snapping == Snapping::any});
        if (const std::optional<BearingRange> given = own(options.bearings)) {
            waypoint.heading = {static_cast<Bearing>(std::lrint(given->bearing) % 360),
                                static_cast<int>(std::lrint(given->range))};
        }
    }
    return waypoints;
}

std::vector<std::size_t> Query::selected(const Selection& selection) const {
    if (selection) return *selection;
    std::vector<std::size_t> all(request_.coordinates.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::vector<std::size_t> Query::leg_ends() const {
    std::vector<std::size_t> ends = selected(request_.options.waypoints);
    if (ends.empty() || ends.front() != 0 || ends.back() != request_.coordinates.size() - 1 ||
        std::ranges::adjacent_find(ends, std::greater_equal{}) != ends.end()) {
        throw Refusal{Code::invalid_value, "waypoints must rise from the first coordinate to the last"};
    }
    return ends;
}

Method Query::method_for(std::size_t searches) {
    // A customization takes about as long as this many searches of the whole graph.
    constexpr std::size_t kSearchesPerCustomization = 8;
    const RequestOptions& options = request_.options;
    if (is_baseline(options.algorithm) && !limits().allows_baselines) {
        throw Refusal{
            Code::invalid_options,
            fmt::format("Algorithm {} is a baseline for the command line; use dijkstra", name_of(options.algorithm))};
    }
    Method method = method_choice_.choose(options.algorithm, options.inflate, searches > kSearchesPerCustomization);
    if (!method.hierarchy && searches > limits().table_searches) {
        throw Refusal{Code::too_big, fmt::format("No hierarchy serves this request's weights, so it may have at most "
                                                 "{0} sources or at most {0} destinations",
                                                 limits().table_searches)};
    }
    return method;
}

}  // namespace chemin

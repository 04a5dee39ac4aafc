#include "engine/query.hpp"

#include <fmt/core.h>

#include <numeric>

#include "engine/option_types.hpp"
#include "routing/clock/timed_table.hpp"

namespace chemin {
namespace {

const RequestOptions& checked_options(Service service, const Request& request, const RequestLimits& limits) {
    option::check_all(service, request.options, request.coordinates.size());
    const auto add_corners = [](std::size_t& corners, const Polygon& rings) {
        for (const Ring& ring : rings) corners += ring.size();
    };
    std::size_t of_avoid = 0;
    std::size_t of_areas = 0;
    for (const Polygon& polygon : request.options.avoid) add_corners(of_avoid, polygon);
    for (const FactorArea& area : request.options.areas) {
        for (const Polygon& part : area.parts) add_corners(of_areas, part);
    }
    for (const auto& [name, corners] : {std::pair{"avoid", of_avoid}, {"areas", of_areas}}) {
        if (corners <= limits.polygon_corners) continue;
        throw Refusal{Code::too_big,
                      fmt::format("{} has {} corners; the limit is {}", name, corners, limits.polygon_corners)};
    }
    return request.options;
}

const LiveProfile& fit_for(Query::Needs needs, const LiveProfile& profile) {
    if (needs == Query::Needs::any_map || profile.network().roads) return profile;
    throw Refusal{Code::invalid_service,
                  "This map is a plain graph with no roads; use 'chemin route' or 'chemin batch'"};
}

/// By public transport, the usual profile is the first on foot.
const LiveProfile& profile_of(const Engine& engine, const Snapshot& snapshot, Service service, const Request& request) {
    const bool is_transit = snapshot.timetable && (service == Service::journey || request.options.transit);
    return is_transit && request.profile.empty() ? snapshot.on_foot()
                                                 : snapshot.profiles[engine.find_profile(snapshot, request.profile)];
}

}  // namespace

Query::Query(const Engine& engine, Service service, const Request& request, Needs needs)
    : Query{engine, service, request, needs, engine.snapshot()} {}

Query::Query(const Engine& engine, Service service, const Request& request, Needs needs,
             std::shared_ptr<const Snapshot> snapshot)
    : engine_{engine},
      service_{service},
      request_{request},
      profile_{fit_for(needs, profile_of(engine, *snapshot, service, request))},
      result_{std::move(snapshot), {profile_.network(), checked_options(service, request, limits())}},
      method_choice_{profile_, result_.costing, engine.weight_cache()},
      workspace_{engine.workspaces()} {
    if (request.options.annotations.has(Annotation::elevation) &&
        !(profile_.network().roads && costing().roads().heights))
        throw Refusal{Code::invalid_options, "This map has no heights; import it with --elevation"};
}

Query::~Query() {
    if (!WorkLimit::is_given_up()) method_choice_.finish(table_work_ + workspace_.graph_work());
}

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

std::vector<Waypoint> Query::waypoints() const {
    constexpr double kRoundTheWorld = 4.1e7;
    const RequestOptions& options = request_.options;
    std::vector<Waypoint> waypoints;
    waypoints.reserve(request_.coordinates.size());
    for (const Coordinate location : request_.coordinates) {
        const auto own = [i = waypoints.size()](const auto& list) { return list.empty() ? std::nullopt : list[i]; };
        Waypoint& waypoint = waypoints.emplace_back(
            Waypoint{.location = location,
                     .radius = std::min(own(options.radiuses).value_or(Waypoint::kDefaultRadius), kRoundTheWorld),
                     .approach = own(options.approaches).value_or(Approach::unrestricted),
                     .snaps_to_any = options.snapping == Snapping::any,
                     .number = waypoints.size()});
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

Method Query::method_for(const Workload& workload) {
    const RequestOptions& options = request_.options;
    if (is_baseline(options.algorithm) && !limits().allows_baselines) {
        throw Refusal{
            Code::invalid_options,
            fmt::format("Algorithm {} is a baseline for the command line; use dijkstra", name_of(options.algorithm))};
    }
    return method_choice_.choose(options.algorithm, options.inflate, workload);
}

Method Query::method_for_pairs(std::size_t pairs, bool needs_only_costs) {
    // A search with a bound settles a small part of what one without would. In time, there is none at first.
    const double share_of_search = costing().varies() ? 0.3 : 0.03;
    return method_for(
        {[&] { return is_bulk(work_of(static_cast<double>(pairs) * share_of_search)); }, needs_only_costs});
}

Method Query::method_for_table(std::size_t rows, std::size_t columns, WantedValues wanted) {
    if (costing().varies()) return method_for_timed_table(rows, columns);
    // Labels take longer for each cell than a sweep does, and far less for each place.
    constexpr std::size_t kCellsPerPlace = 100;
    const std::size_t searches = std::min(rows, columns);
    const auto needs_hierarchy = [&] {
        return searches > limits().table_searches || is_bulk(table_work_ = work_of(static_cast<double>(searches)));
    };
    Method method = method_for(
        {needs_hierarchy, cost_tells_all(costing(), wanted) && rows * columns <= kCellsPerPlace * (rows + columns)});
    if (!method.hierarchy && searches > limits().table_searches) {
        throw Refusal{Code::too_big, fmt::format("No hierarchy serves this request's weights, so it may have at most "
                                                 "{0} sources or at most {0} destinations",
                                                 limits().table_searches)};
    }
    return method;
}

Method Query::method_for_timed_table(std::size_t rows, std::size_t columns) {
    const bool by_pairs = goes_by_pairs(*costing().clock(), columns);
    const std::size_t most = limits().table_searches;
    if ((by_pairs ? rows * columns / kPairsPerSearch : rows) > most) {
        throw Refusal{
            Code::too_big,
            fmt::format("A table with a time may have at most {} cells or, with depart_at, at most {} sources",
                        most * kPairsPerSearch, most)};
    }
    return by_pairs ? method_for_pairs(rows * columns, false) : method();
}

// A search spreads in all directions, so the box of the places is widened on each side.
std::size_t Query::work_of(double searches) const {
    const SegmentTree& tree = *profile_.network().stored.segments;
    Box box = request_.coordinates.empty() ? tree.bounds() : Box{};
    for (const Coordinate place : request_.coordinates) box.extend(place);
    const double margin = std::max(box.max.lon() - box.min.lon(), box.max.lat() - box.min.lat()) / 4;
    box = {Coordinate::degrees(std::max(box.min.lon() - margin, -180.0), std::max(box.min.lat() - margin, -90.0)),
           Coordinate::degrees(std::min(box.max.lon() + margin, 180.0), std::min(box.max.lat() + margin, 90.0))};
    double leaves = 0;
    tree.for_each_leaf(box, [&](EdgeId, std::size_t) {
        WorkLimit::spend();
        ++leaves;
    });
    return static_cast<std::size_t>(searches * leaves / tree.leaf_count *
                                    static_cast<double>(costing().graph().vertex_count()));
}

// A customization costs about two searches of the whole graph, and the first of a profile five more.
bool Query::is_bulk(std::size_t work) const {
    return work > (profile_.ready_topology() != nullptr ? 2 : 7) * costing().graph().vertex_count();
}

}  // namespace chemin

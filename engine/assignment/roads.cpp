#include <fmt/core.h>

#include "engine/assignment/road_path_finder.hpp"
#include "engine/assignment/solve.hpp"
#include "engine/bulk_work.hpp"
#include "engine/query.hpp"
#include "import/profile.hpp"
#include "routing/route_weight.hpp"

namespace chemin {
namespace {

using assignment::LinkId;

void check_road_assignment(const Query& query, Places places, std::span<const double> trips,
                           const AssignOptions& options) {
    const auto require = [](bool holds, const std::string& complaint) {
        if (!holds) throw Refusal{Code::invalid_options, complaint};
    };
    option::check(options);
    const Costing& costing = query.costing();
    require(places.size() == 2 * trips.size(), "Each count of trips needs an origin and a destination");
    require(trips.size() <= kMostRoadPairs,
            fmt::format("{} pairs exceed the limit of {}", trips.size(), kMostRoadPairs));
    for (const double count : trips) option::Number{0, 1e9}.check("trips", count);
    require(options.distance_factor == 0 && options.toll_factor == 0,
            "The factors of distance and toll are for a TNTP network; on roads, drivers take the fastest route");
    require(costing.metric() == Metric::fastest, "Traffic is assigned by the metric fastest");
    require(costing.roads().vehicle.mode == TravelMode::driving,
            fmt::format("Traffic is assigned to a profile that drives, not to {}", query.profile().name()));
    require(costing.network().stored.dissection.has_value(),
            "Assignment needs the map's order for cch; add it with chemin preprocess");
}

/// With the Bureau of Public Roads' own constants: at its capacity, a road takes 15% longer.
IdVector<LinkId, assignment::CostFunction> cost_functions(const Roads& roads) {
    const Capacities capacities = roads.capacities ? *roads.capacities : Capacities{load_profile("car").capacities};
    IdVector<LinkId, assignment::CostFunction> functions;
    for (const DirectedEdge directed : IdRange<DirectedEdge>{2 * roads.edges.size()}) {
        const double seconds = roads.attributes(directed).duration.get().units();
        functions.push_back({.free = seconds,
                             .at_capacity = roads.traits(directed).has(Trait::ferry) ? 0 : 0.15 * seconds,
                             .capacity = capacities.vehicles_per_hour(directed, roads.highway(directed)),
                             .power = 4});
    }
    return functions;
}

/// Each pair snaps as its route would.
IdVector<assignment::PairId, RoadPathFinder::Ends> place_pairs(Query& query, std::span<const Coordinate> places,
                                                               Progress& progress) {
    const Costing& costing = query.costing();
    IdVector<assignment::PairId, RoadPathFinder::Ends> pairs(places.size() / 2);
    const Method method = query.method_for_pairs(pairs.size(), false);
    progress.begin("places");
    for_each_block(query.transaction().workspaces(), pairs.size(), 64, progress,
                   [&](WorkspacePool::Lease& lease, std::size_t first, std::size_t last) {
                       for (std::size_t i = first; i < last; ++i) try {
                               const std::array ends{Waypoint{places[2 * i]}, Waypoint{places[2 * i + 1]}};
                               const Route route = lease.router().route(method, ends, true);
                               RoadPathFinder::Ends& pair = pairs[assignment::PairId{i}];
                               pair = RoadPathFinder::ends_between(costing, route.snaps[0], route.snaps[1]);
                               pair.free_cost =
                                   std::llrint(weighed_totals(costing, route).weight * costing.cost_per_unit());
                           } catch (const Refusal&) {
                               // It stays without ends, and is reported as unserved.
                           }
                   });
    return pairs;
}

/// Names the links by their nodes, and drops the directions that are closed.
void describe_links(const Roads& roads, AssignmentResult& result) {
    const std::vector<AssignmentResult::Link> all = std::exchange(result.links, {});
    for (const DirectedEdge directed : IdRange<DirectedEdge>{all.size()}) {
        if (!roads.is_open(directed)) continue;
        const Shape shape{roads, directed};
        AssignmentResult::Link& link = result.links.emplace_back(all[index_of(directed)]);
        const auto node = [&](std::size_t i) { return static_cast<std::int64_t>(shape.osm_node(i)); };
        link.from = node(0);
        link.to = node(shape.size() - 1);
        result.lines.push_back(shape.points());
        if (link.flow <= 0 || roads.traits(directed).has(Trait::closed)) continue;
        // A speed of 0 would close the road.
        const double km_per_hour =
            std::clamp(3.6 * roads.length(directed).units() / link.cost, 0.1, SegmentSpeed::kHighest);
        for (std::size_t i = 1; i < shape.size(); ++i) result.speeds.push_back({node(i - 1), node(i), km_per_hour});
    }
}

}  // namespace

AssignmentResult assign_traffic(const Transaction& map, Places places, const Request& request,
                                std::span<const double> trips, const AssignOptions& options, Progress& progress) {
    Query query{map, Service::vehicle, places, request};
    check_road_assignment(query, places, trips, options);
    const Costing& costing = query.costing();
    const auto functions = cost_functions(costing.roads());
    assignment::LinkValues free_seconds;
    for (const assignment::CostFunction& function : functions) free_seconds.push_back(function.free);
    RoadPathFinder finder{costing, query.profile().topology(), map.workspaces(), std::move(free_seconds),
                          place_pairs(query, places, progress)};
    AssignmentResult result = solve_assignment(functions, {trips.begin(), trips.end()}, finder,
                                               options.gap.value_or(1e-4), options, progress);
    describe_links(costing.roads(), result);
    return result;
}

}  // namespace chemin

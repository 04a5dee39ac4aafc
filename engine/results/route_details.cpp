#include "engine/results/route_details.hpp"

#include "engine/options/options.hpp"
#include "engine/results/step_details.hpp"
#include "engine/sentences/languages.hpp"
#include "routing/annotation.hpp"
#include "routing/climb.hpp"
#include "routing/route_weight.hpp"
#include "routing/simplify.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

api::MaxSpeed max_speed_on(const Roads& roads, std::optional<DirectedEdge> directed) {
    using enum PostedSpeed::Kind;
    if (!roads.ways || !directed) return {.unknown = true};
    const auto [kind, value] = roads.ways->attributes[roads.way_of(directed->edge())].limit[directed->direction()];
    if (kind == unknown || kind == none) return {.none = kind == none, .unknown = kind == unknown};
    return {static_cast<int>(value), kind == km_per_hour ? "km/h" : "mph"};
}

std::int64_t way_id_of(const Roads& roads, std::optional<DirectedEdge> directed) {
    if (!roads.ways) throw Refusal{Code::invalid_options, "This map file has no ids of ways; import the extract again"};
    return directed ? static_cast<std::int64_t>(roads.ways->ids[roads.way_of(directed->edge())]) : 0;
}

api::RouteLeg::Annotation annotation_of(const Costing& costing, const Leg& leg, Annotations wanted) {
    using Segment = const AnnotatedSegment&;
    api::RouteLeg::Annotation lists;
    const std::vector<AnnotatedSegment> segments = annotate(costing, leg);
    const auto fill = [&](Annotation kind, auto& list, auto value_of) {
        if (!wanted.has(kind)) return;
        list.reserve(segments.size() + 1);
        for (Segment segment : segments) list.push_back(value_of(segment));
    };
    if (wanted.has(Annotation::nodes)) lists.nodes = {static_cast<std::int64_t>(segments.front().from)};
    fill(Annotation::nodes, lists.nodes, [](Segment segment) { return static_cast<std::int64_t>(segment.to); });
    fill(Annotation::distance, lists.distance, [](Segment segment) { return segment.driven.length.units(); });
    fill(Annotation::duration, lists.duration, [](Segment segment) { return segment.driven.duration.units(); });
    fill(Annotation::weight, lists.weight, [&](Segment segment) { return segment.weight(costing); });
    fill(Annotation::speed, lists.speed, [](Segment segment) { return segment.metres_per_second(); });
    fill(Annotation::datasources, lists.datasources, [](Segment segment) { return segment.is_live ? 1 : 0; });
    fill(Annotation::price, lists.price, [&](Segment segment) { return segment.price(costing); });
    fill(Annotation::maxspeed, lists.maxspeed,
         [&](Segment segment) { return max_speed_on(costing.roads(), segment.directed); });
    fill(Annotation::congestion, lists.congestion,
         [&](Segment segment) { return std::string{congestion_of(costing, segment)}; });
    fill(Annotation::ways, lists.ways, [&](Segment segment) { return way_id_of(costing.roads(), segment.directed); });
    if (wanted.has(Annotation::datasources)) lists.metadata.datasource_names = {"profile", "traffic"};
    if (wanted.has(Annotation::elevation)) lists.elevation = heights_of(costing.roads(), leg);
    return lists;
}

void add_territories(api::DetailedRoute& details, const Territories& territories, const Route& route) {
    const auto add_once = [](std::vector<std::string>& names, std::string_view name) {
        if (!name.empty() && std::ranges::count(names, name) == 0) names.emplace_back(name);
    };
    TerritoryId last;
    for (const Leg& leg : route.legs) {
        for (const Traversal& traversal : leg.traversals) {
            // A route that starts at a junction may touch a road without driving on it.
            if (traversal.from == traversal.to && leg.used.length > Length{} && traversal.walk == nullptr) continue;
            const TerritoryId id = territories.of_edge[traversal.directed.edge()];
            if (id == std::exchange(last, id)) continue;
            add_once(details.countries, territories.country(id));
            for (const std::string_view name : split(territories.zone_names(id), Territories::kSeparator))
                add_once(details.low_emission_zones, name);
            if (territories.countries.size() == 1) return;
        }
    }
}

/// Each on the clock of its own place.
void add_times(auto& details, const Costing& costing, Instant departure, Duration duration, const Snap& from,
               const Snap& to) {
    if (costing.clock() == nullptr) return;
    details.departure = costing.clock()->spell(departure, costing.roads().zone(from.edge));
    details.arrival = costing.clock()->spell(departure + duration, costing.roads().zone(to.edge));
}

}  // namespace

api::SnappedPlace waypoint_of(const Roads& roads, const Snap& snap, const Request& request) {
    api::SnappedPlace waypoint{snap.location.place(), std::string{road_name_at(roads, snap)}, snap.metres_away};
    if (request.generate_hints) waypoint.hint.emplace();
    return waypoint;
}

std::vector<api::SnappedPlace> waypoints_of(const Roads& roads, std::span<const Snap> snaps, const Request& request) {
    std::vector<api::SnappedPlace> waypoints;
    if (request.skip_waypoints) return waypoints;
    waypoints.reserve(snaps.size());
    for (const Snap& snap : snaps) waypoints.push_back(waypoint_of(roads, snap, request));
    return waypoints;
}

api::DetailedRoute details_of(const Costing& costing, const Route& route, const Request& request) {
    const Roads& roads = costing.roads();
    const Overview overview = overview_of(request);
    const Annotations annotations = annotations_of(request);
    const bool has_steps = request.steps || request.voice_instructions || request.banner_instructions;
    const auto [used, weight] = weighed_totals(costing, route);
    const Price price = costing.tariff().price(used);
    api::DetailedRoute details{
        totals_of(costing, used),
        weight,
        std::string{costing.value_name()},
        {price.fuel, price.toll, price.ferry, price.time, std::string{roads.vehicle.currency()}, price.total()}};
    if (overview == Overview::full && !has_steps) details.line = places_of(line_of(roads, route));
    // The steps' lines add up to the full one. Finding it anew makes a reply with steps 4% slower.
    std::vector<api::Place> line_of_steps;
    if (overview == Overview::full && has_steps) {
        line_of_steps.reserve(1024);
        line_of_steps.push_back(route.snaps.front().location.place());
    }
    if (overview == Overview::simplified) details.line = places_of(simplify_for_overview(line_of(roads, route)));
    if (route.departure)
        add_times(details, costing, *route.departure, used.duration, route.snaps.front(), route.snaps.back());
    if (roads.heights) {
        const Climb climb = climb_of(roads, route);
        details.ascent = climb.ascent;
        details.descent = climb.descent;
    }
    if (roads.territories) add_territories(details, *roads.territories, route);
    if (request.voice_instructions) details.voice_locale = language_for(request.language);
    details.legs.resize(route.legs.size());
    for (std::size_t i = 0; i < route.legs.size(); ++i) {
        const Leg& leg = route.legs[i];
        api::RouteLeg& own = details.legs[i];
        WorkLimit::spend(has_steps || !annotations.empty() ? 4 * leg.traversals.size() : 1);
        own.totals = totals_of(costing, leg.used);
        own.weight = weighed_totals(costing, leg).weight;
        add_times(own, costing, leg.departure, leg.used.duration, route.snaps[i], route.snaps[i + 1]);
        if (has_steps) add_steps(own, costing, route, i, request, line_of_steps);
        if (overview == Overview::by_legs) own.line = places_of(line_of_leg(roads, route, i));
        if (!annotations.empty()) own.annotation = annotation_of(costing, leg, annotations);
    }
    if (!line_of_steps.empty()) details.line = std::move(line_of_steps);
    return details;
}

}  // namespace chemin

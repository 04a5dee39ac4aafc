#pragma once

#include "engine/option_types.hpp"

/// The one table of options. URLs, bodies, flags and the library all read it, and `tests/engine/option_table_test.cpp`
/// holds `data/openapi.json` and the man page against it.
namespace chemin::option {

using Services = EnumSet<Service>;

struct Row {
    std::string_view name;
    Services services;
    std::string_view help;
};

inline constexpr Services kWithRoutes{Service::route, Service::trip, Service::match};
inline constexpr Services kWithWaypoints{kWithRoutes, Service::nearest, Service::table, Service::isochrone,
                                         Service::compare};
inline constexpr Services kWithAlgorithm{kWithRoutes, Service::table, Service::batch};
inline constexpr Services kWithWeights{kWithWaypoints, Service::batch};
inline constexpr Services kWithClock{Service::route,     Service::table,   Service::trip,
                                     Service::isochrone, Service::journey, Service::batch};
inline constexpr Services kWithTransitFlag{Service::table, Service::isochrone};
inline constexpr Services kWithTransit{kWithTransitFlag, Service::journey};
inline constexpr Services kWithPrices{kWithWeights, Service::prices};

inline constexpr Number kPrice{0, Tariff::kMax};
inline constexpr Number kSize{0, Size::kMax};

// clang-format off
inline constexpr std::array<std::string_view, 3> kApproaches{"unrestricted", "curb", "opposite"};
inline constexpr std::array<std::string_view, 2> kSnappings{"default", "any"};
inline constexpr std::array<std::string_view, 4> kOverviews{"simplified", "full", "false", "by_legs"};
inline constexpr std::array<std::string_view, 3> kGeometries{"polyline", "polyline6", "geojson"};
inline constexpr std::array<std::string_view, 2> kFallbackCoordinates{"input", "snapped"};
inline constexpr std::array<std::string_view, 2> kTripSources{"any", "first"};
inline constexpr std::array<std::string_view, 2> kTripDestinations{"any", "last"};
inline constexpr std::array<std::string_view, 2> kGaps{"ignore", "split"};

inline constexpr auto kExclusions = [] {
    std::array<WordSet<Traits>::Entry, kRoadKinds.size() + 1> words{};
    std::ranges::copy(kRoadKinds, words.begin());
    words.back().first = "none";
    return words;
}();
inline constexpr auto kNoExclusion = std::to_array<WordSet<Traits>::Entry>({{"", {}}});

inline constexpr auto kAnnotations = std::to_array<WordSet<Annotations>::Entry>({
    {"nodes", Annotation::nodes}, {"distance", Annotation::distance}, {"duration", Annotation::duration},
    {"weight", Annotation::weight}, {"speed", Annotation::speed}, {"datasources", Annotation::datasources},
    {"price", Annotation::price}, {"elevation", Annotation::elevation}});
/// `true` means all that OSRM has.
inline constexpr auto kAllOrNoAnnotations = std::to_array<WordSet<Annotations>::Entry>({
    {"true", {Annotation::nodes, Annotation::distance, Annotation::duration, Annotation::weight, Annotation::speed,
              Annotation::datasources}},
    {"false", {}}});
inline constexpr auto kTableAnnotations = std::to_array<WordSet<Annotations>::Entry>({
    {"duration", Annotation::duration}, {"distance", Annotation::distance}, {"price", Annotation::price}});
inline constexpr auto kAllOrUsualCells = std::to_array<WordSet<Annotations>::Entry>({
    {"true", {Annotation::duration, Annotation::distance}}, {"false", {}}});

/// Calls `visit(row, type, field...)` for each option that decides what a road weighs. The fields are those of that
/// name in each of `o`, so a front can pass its own struct beside `RequestOptions`.
void for_each_of_weights(auto visit, auto&... o) {
    visit(Row{"metric", kWithWeights, "What is minimised; default fastest"}, Choice{kMetricNames}, o.metric...);
    visit(Row{"fuel_price", kWithPrices, "Per litre"}, kPrice, o.fuel_price...);
    visit(Row{"consumption", kWithPrices, "Litres per 100 km at 80 km/h"}, kPrice, o.consumption...);
    visit(Row{"toll_price", kWithPrices, "Per km"}, kPrice, o.toll_price...);
    visit(Row{"ferry_price", kWithPrices, "Per km"}, kPrice, o.ferry_price...);
    visit(Row{"hour_price", kWithPrices, "Per hour"}, kPrice, o.hour_price...);
    visit(Row{"exclude", kWithWeights, "Any of toll,motorway,ferry,unpaved,tunnel"},
          WordSet<Traits>{kExclusions, kNoExclusion}, o.exclude...);
    visit(Row{"avoid", kWithWeights, "Polygons to stay out of: lon,lat,lon,lat,lon,lat[,...][;...]"},
          Polygons{}, o.avoid...);
    visit(Row{"factors", kWithWeights, "Multiply the weight of roads, by highway or by class of exclude: primary:2,toll:1.5"},
          Factors{}, o.factors...);
    visit(Row{"areas", kWithWeights, "Multiply the weight inside polygons: GeoJSON, each feature with a factor"},
          Areas{}, o.areas...);
    visit(Row{"height", kWithWeights, "Of the vehicle, in metres"}, kSize, o.height...);
    visit(Row{"width", kWithWeights, "Of the vehicle, in metres"}, kSize, o.width...);
    visit(Row{"length", kWithWeights, "Of the vehicle, in metres"}, kSize, o.length...);
    visit(Row{"weight", kWithWeights, "Of the vehicle, in tonnes"}, kSize, o.weight...);
    visit(Row{"axle_load", kWithWeights, "Of the vehicle's heaviest axle, in tonnes"}, kSize, o.axle_load...);
    visit(Row{"hazmat", kWithWeights, "Whether the vehicle carries dangerous goods"}, Flag{}, o.hazmat...);
    visit(Row{"depart_at", kWithClock, "When to leave: 2026-03-04T08:00 on the map's clock, the same with an offset, or now"},
          Time{}, o.depart_at...);
    visit(Row{"arrive_by", kWithClock, "When to be there at the latest, written likewise"}, Time{}, o.arrive_by...);
}

/// Likewise for all options that decide what the answer is, those first.
void for_each_of_request(auto visit, auto&... o) {
    for_each_of_weights(visit, o...);
    visit(Row{"algorithm", kWithAlgorithm, "Default auto: the quickest that can serve the request"},
          Choice{kAlgorithmNames}, o.algorithm...);
    visit(Row{"inflate", kWithAlgorithm, "Lets A* answer sooner, within this factor of the best"},
          Number{1, 1000}, o.inflate...);

    visit(Row{"radiuses", kWithWaypoints, "For each coordinate, metres or unlimited. For match, the accuracy"},
          PerCoordinate<Number>{{0, 1e12, true}}, o.radiuses...);
    visit(Row{"bearings", kWithWaypoints, "For each coordinate, bearing,range in degrees"},
          PerCoordinate<BearingAndRange>{}, o.bearings...);
    visit(Row{"approaches", kWithWaypoints, "For each coordinate, unrestricted, curb or opposite"},
          PerCoordinate<Choice>{{kApproaches}}, o.approaches...);
    visit(Row{"snapping", kWithWaypoints, "any takes the nearest road, even a ferry or one that is cut off"},
          Choice{kSnappings}, o.snapping...);

    visit(Row{"steps", kWithRoutes, "Directions"}, Flag{}, o.steps...);
    visit(Row{"language", kWithRoutes, "Gives each step a sentence, such as in en or pt-BR"}, Language{}, o.language...);
    visit(Row{"annotations", kWithRoutes, "true, false, or any of nodes,distance,duration,weight,speed,datasources,price,elevation"},
          WordSet<Annotations>{kAnnotations, kAllOrNoAnnotations}, o.annotations...);
    visit(Row{"overview", kWithRoutes, "How much of the line; default simplified"}, Choice{kOverviews}, o.overview...);

    visit(Row{"alternatives", Service::route, "true, false or a number up to 10"}, Count{{0, 10}}, o.alternatives...);
    visit(Row{"continue_straight", Service::route, "Whether a via point keeps its direction"},
          Flag{}, o.continue_straight...);
    visit(Row{"waypoints", {Service::route, Service::match}, "Indexes of the coordinates at which legs end"},
          Indexes{}, o.waypoints...);

    visit(Row{"number", Service::nearest, "How many; default 1"}, Count{{1, 1e12}}, o.number...);

    visit(Row{"sources", Service::table, "Indexes, or all"}, Indexes{}, o.sources...);
    visit(Row{"destinations", Service::table, "Indexes, or all"}, Indexes{}, o.destinations...);
    visit(Row{"annotations", Service::table, "Any of duration,distance,price; default duration"},
          WordSet<Annotations>{kTableAnnotations, kAllOrUsualCells}, o.annotations...);
    visit(Row{"fallback_speed", Service::table, "Metres per second along a straight line, for cells without a route"},
          Number{1e-3, 1e9}, o.fallback_speed...);
    visit(Row{"fallback_coordinate", Service::table, "The ends of that line; default input"},
          Choice{kFallbackCoordinates}, o.fallback_coordinate...);
    visit(Row{"scale_factor", Service::table, "Multiplies the durations"}, Number{1e-6, 1e6}, o.scale_factor...);

    visit(Row{"roundtrip", Service::trip, "Whether the trip ends where it starts; default true"}, Flag{}, o.roundtrip...);
    visit(Row{"source", Service::trip, "Where the trip starts"}, Choice{kTripSources}, o.source...);
    visit(Row{"destination", Service::trip, "Where the trip ends"}, Choice{kTripDestinations}, o.destination...);

    visit(Row{"timestamps", Service::match, "For each coordinate, seconds"},
          PerCoordinate<Number>{{0, 1e15}}, o.timestamps...);
    visit(Row{"gaps", Service::match, "Whether long pauses split the trace; default split"}, Choice{kGaps}, o.gaps...);
    visit(Row{"tidy", Service::match, "Leaves out points within 15 m of the last"}, Flag{}, o.tidy...);

    visit(Row{"limits", Service::isochrone, "Seconds, metres or money, as the metric has it, with commas"},
          List<Number>{{0, 1e12}}, o.limits...);
    visit(Row{"reverse", Service::isochrone, "The area from which the place is reached"}, Flag{}, o.reverse...);

    visit(Row{"search_space", Service::compare, "Also what each algorithm settled: at most 15,000 roads"},
          Flag{}, o.search_space...);

    visit(Row{"transit", kWithTransitFlag, "By public transport and on foot; needs a time"}, Flag{}, o.transit...);
    visit(Row{"stops", Service::journey, "In place of coordinates, the ids of two stops: ID;ID, or FEED:ID"}, Names{}, o.stops...);
    visit(Row{"max_walk", kWithTransit, "Seconds of each walk; default 1200. With 0, one changes only at the same stop"},
          Number{0, 1e9}, o.max_walk...);
    visit(Row{"max_access", kWithTransit, "Seconds of a first leg by bicycle or car; default 1200"}, Number{0, 1e9}, o.max_access...);
    visit(Row{"transfer_seconds", kWithTransit, "The least time to change, in place of the feed's"},
          Number{0, 86'400}, o.transfer_seconds...);
    visit(Row{"max_transfers", kWithTransit, "Default 15"}, Number{0, 100}, o.max_transfers...);
    visit(Row{"window", kWithTransitFlag, "The median over one departure a minute, for this many seconds"},
          Number{0, 21'600}, o.window...);
}

/// Likewise for the options that only decide how an answer is written as JSON.
void for_each_of_reply(auto visit, auto&... o) {
    visit(Row{"geometries", {kWithRoutes, Service::journey}, "How lines are written; default polyline"}, Choice{kGeometries}, o.geometries...);
    visit(Row{"skip_waypoints", kWithWaypoints, "Leaves the waypoints out"}, Flag{}, o.skip_waypoints...);
    visit(Row{"generate_hints", kWithWaypoints, "Whether waypoints have an empty hint"}, Flag{}, o.generate_hints...);
    visit(Row{"hints", kWithWaypoints, "Ignored: snapping is as quick as checking a hint"}, Text{}, o.hints...);
}
// clang-format on

void for_each(auto visit, auto&... options) {
    for_each_of_request(visit, options...);
    for_each_of_reply(visit, options...);
}

/// Whether a vehicle of a fleet takes the option. A fleet's times are its own, so the clock's options are not among
/// them.
inline bool is_of_vehicle(std::string_view name) {
    bool weighs = false;
    for_each_of_weights([&](const Row& row, const auto& /*type*/) { weighs |= row.name == name; });
    return weighs && name != "depart_at" && name != "arrive_by";
}

}  // namespace chemin::option

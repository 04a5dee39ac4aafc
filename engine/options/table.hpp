#pragma once

#include "engine/options/options.hpp"
#include "graph/transit_ids.hpp"
#include "routing/search/algorithm.hpp"
#include "routing/weights/factors.hpp"

/// The one table of options. `for_each(options, visit)` calls `visit(row, type, field)` for each option of a struct.
/// URLs, bodies, flags, Python and the library all go by it, and `tests/engine/option_table_test.cpp` holds
/// `data/openapi.json` and the man page against it.
namespace chemin::option {

inline constexpr Services kWithWaypoints{kWithRoutes, Service::nearest, Service::table, Service::isochrone,
                                         Service::compare};
inline constexpr Services kWithSides{Service::table, Service::accessibility};
inline constexpr Services kWithPlaces{kWithWaypoints, kWithSides, Service::batch};
inline constexpr Services kWithWeights{kWithPlaces, Service::journey, Service::vehicle, Service::fleet};
inline constexpr Services kWithAlgorithm{kWithRoutes, kWithSides, Service::batch};
inline constexpr Services kWithClock{Service::route,     kWithSides,       Service::trip,
                                     Service::isochrone, Service::journey, Service::batch};
inline constexpr Services kWithTransitFlag{kWithSides, Service::isochrone};
inline constexpr Services kWithTransit{kWithTransitFlag, Service::journey};
inline constexpr Services kWithFares{Service::table, Service::journey};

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
    std::array<std::string_view, kRoadKinds.size() + 3> words{};
    std::ranges::transform(kRoadKinds, words.begin(), [](const auto& kind) { return kind.first; });
    std::ranges::copy(std::array{"low_emission_zone", "country:DE", "none"}, words.begin() + kRoadKinds.size());
    return words;
}();
inline constexpr std::array<std::string_view, 1> kNoExclusion{""};
inline constexpr std::array<std::string_view, 11> kAnnotations{
    "nodes", "distance", "duration", "weight", "speed", "datasources", "price", "elevation", "maxspeed", "congestion", "ways"};
inline constexpr std::array<std::string_view, 4> kVoiceUnits{"metric", "imperial", "british_imperial", "local"};
inline constexpr std::array<std::string_view, 4> kTableAnnotations{"duration", "distance", "price", "parts"};
inline constexpr std::array<std::string_view, 2> kAllOrNone{"true", "false"};

template <class T, class Options>
concept Is = std::is_same_v<std::remove_const_t<T>, Options>;

void for_each_price(auto& o, auto visit) {
    visit(Row{"fuel_price", kWithWeights, "Per litre"}, kPrice, o.fuel_price);
    visit(Row{"consumption", kWithWeights, "Litres per 100 km at 80 km/h"}, kPrice, o.consumption);
    visit(Row{"toll_price", kWithWeights, "Per km"}, kPrice, o.toll_price);
    visit(Row{"ferry_price", kWithWeights, "Per km"}, kPrice, o.ferry_price);
    visit(Row{"hour_price", kWithWeights, "Per hour"}, kPrice, o.hour_price);
}

void for_each(Is<api::Prices> auto& o, auto visit) { for_each_price(o, visit); }

void for_each_of_weights(auto& o, auto visit) {
    visit(Row{"metric", kWithWeights, "What is minimised; default fastest"}, Choice{kMetricNames}, o.metric);
    for_each_price(o, visit);
    visit(Row{"exclude", kWithWeights, "Any of toll,motorway,ferry,unpaved,tunnel,low_emission_zone, or countries as country:DE"},
          Exclusions{{kExclusions, kNoExclusion}}, o.exclude);
    visit(Row{"avoid", kWithWeights, "Polygons to stay out of: lon,lat,lon,lat,lon,lat[,...][;...]"},
          Polygons{}, o.avoid);
    visit(Row{"factors", kWithWeights, "Multiply the weight of roads, by highway or by class of exclude: primary:2,toll:1.5"},
          Factors{}, o.factors);
    visit(Row{"areas", kWithWeights, "Multiply the weight inside polygons: GeoJSON, each feature with a factor"},
          Areas{}, o.areas);
    visit(Row{"height", kWithWeights, "Of the vehicle, in metres"}, kSize, o.height);
    visit(Row{"width", kWithWeights, "Of the vehicle, in metres"}, kSize, o.width);
    visit(Row{"length", kWithWeights, "Of the vehicle, in metres"}, kSize, o.length);
    visit(Row{"weight", kWithWeights, "Of the vehicle, in tonnes"}, kSize, o.weight);
    visit(Row{"axle_load", kWithWeights, "Of the vehicle's heaviest axle, in tonnes"}, kSize, o.axle_load);
    visit(Row{"hazmat", kWithWeights, "Whether the vehicle carries dangerous goods"}, Flag{}, o.hazmat);
    visit(Row{"depart_at", {kWithClock, Service::match}, "When to leave: 2026-03-04T08:00 on the start's clock, the same with an offset, or now"},
          Time{}, o.depart_at);
    visit(Row{"arrive_by", kWithClock, "When to be there at the latest, written likewise"}, Time{}, o.arrive_by);
}

void for_each_of_many_services(auto& o, auto visit) {
    visit(Row{"algorithm", kWithAlgorithm, "Default auto: the quickest that can serve the request"},
          Choice{kAlgorithmNames}, o.algorithm);
    visit(Row{"inflate", kWithAlgorithm, "Lets A* answer sooner, within this factor of the best"},
          Number{1, 1000}, o.inflate);

    visit(Row{"radiuses", kWithPlaces, "For each coordinate, metres or unlimited. For match, the accuracy"},
          PerCoordinate<Number>{{{0, 1e12, true}}}, o.radiuses);
    visit(Row{"bearings", kWithPlaces, "For each coordinate, bearing,range in degrees"},
          PerCoordinate<BearingAndRange>{}, o.bearings);
    visit(Row{"approaches", kWithPlaces, "For each coordinate, unrestricted, curb or opposite"},
          PerCoordinate<Choice>{{{kApproaches}}}, o.approaches);
    visit(Row{"snapping", kWithPlaces, "any takes the nearest road, even a ferry or one that is cut off"},
          Choice{kSnappings}, o.snapping);

    visit(Row{"steps", kWithRoutes, "Directions"}, Flag{}, o.steps);
    visit(Row{"language", {kWithRoutes, Service::journey}, "Gives each step a sentence, such as in en or pt-BR. For a journey, that of its alerts"}, Language{}, o.language);
    visit(Row{"voice_instructions", kWithRoutes, "Gives steps, with what to say along each"}, Flag{}, o.voice_instructions);
    visit(Row{"banner_instructions", kWithRoutes, "Gives steps, with what to show along each"}, Flag{}, o.banner_instructions);
    visit(Row{"voice_units", kWithRoutes, "Of spoken distances; default local, those of the country"}, Choice{kVoiceUnits}, o.voice_units);
    visit(Row{"annotations", kWithRoutes, "true, false, or any of nodes,distance,duration,weight,speed,datasources,price,elevation,maxspeed,congestion,ways", Service::table},
          WordSet{kAnnotations, kAllOrNone}, o.annotations);
    visit(Row{"overview", kWithRoutes, "How much of the line; default full, but over HTTP simplified"}, Choice{kOverviews}, o.overview);
}

void for_each_of_transit(auto& o, auto visit) {
    visit(Row{"stops", Service::journey, "In place of coordinates, the ids of two stops: ID;ID, or FEED:ID"}, Texts{';'}, o.stops);
    visit(Row{"max_walk", kWithTransit, "Seconds of each walk; default 1200. With 0, one changes only at the same stop"},
          Number{0, 1e9}, o.max_walk);
    visit(Row{"max_access", kWithTransit, "Seconds of a leg by bicycle or car; default 1200"}, Number{0, 1e9}, o.max_access);
    visit(Row{"max_duration", kWithTransit, "Seconds from the request's time to the other end; default a day"},
          Number{0, 86'400}, o.max_duration);
    visit(Row{"transfer_seconds", kWithTransit, "The least time to change, in place of the feed's"},
          Number{0, 86'400}, o.transfer_seconds);
    visit(Row{"max_transfers", kWithTransit, "Default 15"}, Number{0, 100}, o.max_transfers);
    visit(Row{"window", kWithTransit, "Seconds in which to leave. Journeys: all that are best. Otherwise: one departure a minute"},
          Number{0, 21'600}, o.window);
    visit(Row{"percentiles", kWithTransitFlag, "Of the departures of a window, with commas; default 50"},
          List<Number>{{1, 100}}, o.percentiles);
    visit(Row{"walk_speed", kWithTransit, "In km/h; default: the profile's"}, Number{0.5, 25}, o.walk_speed);
    visit(Row{"parking_seconds", kWithTransit, "Default 300 for a car, and 60 for a bicycle"}, Number{0, 7200}, o.parking_seconds);
    visit(Row{"carry_bike", kWithTransit, "The bicycle comes along, on trips that take one"}, Flag{}, o.carry_bike);
    visit(Row{"wheelchair", kWithTransit, "Only streets, stops and trips that a wheelchair can use"}, Flag{}, o.wheelchair);
    visit(Row{"modes", kWithTransit, "Only these vehicles, such as bus,tram,metro,rail,ferry"}, WordSet{transit::kVehicleKinds}, o.modes);
    visit(Row{"exclude_lines", kWithTransit, "Ids or short names of lines not to use, with commas"}, Texts{','}, o.exclude_lines);
    visit(Row{"exclude_stops", kWithTransit, "Ids of stops or stations that are closed, with commas"}, Texts{','}, o.exclude_stops);
    visit(Row{"headways", kWithTransit, "Lets lines run at other intervals: LINE:SECONDS,..."}, Headways{}, o.headways);
    visit(Row{"rider_category", kWithFares, "The feed's id of who pays, such as a senior"}, Text{}, o.rider_category);
    visit(Row{"fare_media", kWithFares, "The feed's id of what one pays with, such as a card"}, Text{}, o.fare_media);
}

void for_each(Is<api::Request> auto& o, auto visit) {
    for_each_of_weights(o, visit);
    for_each_of_many_services(o, visit);

    visit(Row{"alternatives", Service::route, "true, false or a number up to 10", Service::match}, Count{{0, 10}}, o.alternatives);
    visit(Row{"continue_straight", {Service::route, Service::fleet}, "Whether a via point or a stop keeps its direction", Service::match},
          Flag{}, o.continue_straight);
    visit(Row{"waypoints", {Service::route, Service::match}, "Indexes of the coordinates at which legs end"},
          Indexes{}, o.waypoints);

    visit(Row{"number", Service::nearest, "How many; default 1"}, Count{{1, 1e12}}, o.number);

    visit(Row{"sources", kWithSides, "Indexes, or all"}, Indexes{}, o.sources);
    visit(Row{"destinations", kWithSides, "Indexes, or all"}, Indexes{}, o.destinations);
    visit(Row{"annotations", Service::table, "Any of duration,distance,price and, with transit, parts; default duration", kWithRoutes},
          WordSet{kTableAnnotations, kAllOrNone}, o.annotations);
    visit(Row{"fallback_speed", Service::table, "Metres per second along a straight line, for cells without a route"},
          Number{1e-3, 1e9}, o.fallback_speed);
    visit(Row{"fallback_coordinate", Service::table, "The ends of that line; default input"},
          Choice{kFallbackCoordinates}, o.fallback_coordinate);
    visit(Row{"scale_factor", Service::table, "Multiplies the durations"}, Number{1e-6, 1e6}, o.scale_factor);
    visit(Row{"nearest", Service::table, "Only this many destinations for each source, the nearest first"}, Count{{0, 1e9}}, o.nearest);
    visit(Row{"fail_fast", kWithSides, "With false, a place without a road gets nulls, and fails no other"}, Flag{}, o.fail_fast);

    visit(Row{"roundtrip", Service::trip, "Whether the trip ends where it starts; default true"}, Flag{}, o.roundtrip);
    visit(Row{"source", Service::trip, "Where the trip starts"}, Choice{kTripSources}, o.source);
    visit(Row{"destination", Service::trip, "Where the trip ends"}, Choice{kTripDestinations}, o.destination);

    visit(Row{"timestamps", Service::match, "For each coordinate, seconds"},
          PerCoordinate<Number>{{{0, 1e15}}}, o.timestamps);
    visit(Row{"gaps", Service::match, "Whether long pauses split the trace; default split"}, Choice{kGaps}, o.gaps);
    visit(Row{"tidy", Service::match, "Leaves out points within 15 m of the last"}, Flag{}, o.tidy);
    visit(Row{"min_stop", Service::match, "The seconds from which a standstill is reported as a stop; default 120"},
          Number{1, 1e6}, o.min_stop);

    visit(Row{"limits", {Service::isochrone, Service::accessibility}, "Seconds, metres or money, as the metric has it, with commas"},
          List<Number>{{0, 1e12}}, o.limits);
    visit(Row{"opportunities", Service::accessibility, "A number for each destination, with commas; default 1 each"},
          List<Number>{{-1e15, 1e15}}, o.opportunities);
    visit(Row{"reverse", Service::isochrone, "The area from which the place is reached"}, Flag{}, o.reverse);

    visit(Row{"search_space", Service::compare, "Also what each algorithm settled; over HTTP at most 15,000 roads"},
          Flag{}, o.search_space);

    visit(Row{"transit", kWithTransitFlag, "By public transport and on foot; needs a time"}, Flag{}, o.transit);
    for_each_of_transit(o, visit);

    visit(Row{"geometries", {kWithRoutes, Service::journey}, "How lines are written; default polyline"}, Choice{kGeometries}, o.geometries);
    visit(Row{"skip_waypoints", kWithWaypoints, "Leaves the waypoints out"}, Flag{}, o.skip_waypoints);
    visit(Row{"generate_hints", kWithWaypoints, "Whether waypoints have an empty hint"}, Flag{}, o.generate_hints);
    visit(Row{"hints", kWithWaypoints, "Ignored: snapping is as quick as checking a hint"}, Text{}, o.hints);
}

void for_each(Is<SearchRequest> auto& o, auto visit) {
    visit(Row{"q", {}, "An address, a name or the beginnings of its words"}, Text{}, o.q);
    visit(Row{"near", {}, "lon,lat: prefer places near this"}, Location{}, o.near);
    visit(Row{"limit", {}, "How many at most; default 5"}, Count{{1, 1e9}}, o.limit);
    visit(Row{"kind", {}, "Only places of this kind, such as street, town or hospital"}, Text{}, o.kind);
    visit(Row{"bbox", {}, "west,south,east,north: only places within"}, Bounds{}, o.bbox);
    visit(Row{"language", {}, "Names in this language where the map has them, such as de"}, Text{}, o.language);
}

void for_each_of_budget(auto& o, auto visit) {
    visit(Row{"seconds", {}, "For the whole run; default 10"}, Number{0, 1e9}, o.seconds);
    visit(Row{"iterations", {}, "In place of a time: the same plan on every run"}, Count{{1, 1e15}}, o.iterations);
    visit(Row{"seed", {}, "Default 1"}, Count{{0, 0x1p64}}, o.seed);
    visit(Row{"threads", {}, "At most; default all"}, Count{{0, 1024}}, o.threads);
}

void for_each(Is<api::FleetOptions> auto& o, auto visit) {
    for_each_of_budget(o, visit);
    visit(Row{"geometry", {}, "Also each route's line"}, Flag{}, o.geometry);
    visit(Row{"date", {}, "The day to drive on: 2026-03-04, today or tomorrow"}, Text{}, o.date);
    visit(Row{"radius", {}, "Metres that a place may lie from its road; default 1000"}, Number{0, 4e7}, o.radius);
    visit(Row{"balance", {}, "The cost of the square of a tour's busy hours, such as 600"}, Number{0, 1e12}, o.balance);
    visit(Row{"finish", {}, "The cost of each hour until the last vehicle ends, such as 36000"}, Number{0, 1e12}, o.finish);
    visit(Row{"change", {}, "When planning again, the cost of giving an order to another vehicle"}, Number{0, 1e12}, o.change);
    visit(Row{"check", {}, "Only time the vehicles' steps, and list the rules that they break"}, Flag{}, o.check);
    visit(Row{"format", {}, "Of the plan: json by default, csv, geojson, gpx, svg, html or sol"}, Text{}, o.format);
}

void for_each(Is<api::AgentOptions> auto& o, auto visit) { for_each_of_budget(o, visit); }

void for_each(Is<api::CrowdOptions> auto& o, auto visit) {
    visit(Row{"radius", {}, "In cells; default 0.3"}, Number{0.05, 4}, o.radius);
    visit(Row{"speed", {}, "In cells a second; default 1.3"}, Number{0.01, 100}, o.speed);
    visit(Row{"step", {}, "Seconds between two places of an agent; default 0.25"}, Number{0.001, 10}, o.step);
    visit(Row{"shortest_paths", {}, "Nobody goes round a jam"}, Flag{}, o.shortest_paths);
}

void for_each(Is<api::AssignOptions> auto& o, auto visit) {
    visit(Row{"gap", {}, "The relative gap to end at; default 1e-6, or 1e-4 on roads"}, Number{1e-14, 1}, o.gap);
    visit(Row{"distance_factor", {}, "What a unit of length costs, in TNTP"}, Number{0, 1e9}, o.distance_factor);
    visit(Row{"toll_factor", {}, "What a unit of toll costs, in TNTP"}, Number{0, 1e9}, o.toll_factor);
    visit(Row{"nodes", {}, "A TNTP file of coordinates, for the picture"}, Text{}, o.nodes);
}

void for_each(Is<api::ImportOptions> auto& o, auto visit) {
    visit(Row{"profile", {}, "car (default), van, truck, bike, foot, wheelchair or FILE.toml; several with commas"}, Texts{','}, o.profiles);
    visit(Row{"metric", {}, "The metrics to preprocess; default: all"}, List<Choice>{{kMetricNames}}, o.metrics);
    visit(Row{"set", {}, "KEY=VALUE: override a setting of all profiles, such as turns.u_turn=5"}, Texts{}, o.set);
    visit(Row{"report", {}, "FILE.csv: lists each object that is broken or not understood"}, Text{}, o.report);
    visit(Row{"data_version", {}, "For each reply; default: the timestamp of the extract"}, Text{}, o.data_version);
    visit(Row{"speeds", {}, "What learn has written, or CSV of usual speeds: from_osm_node,to_osm_node,hour,kmh[,day]"}, Text{}, o.speeds);
    visit(Row{"elevation", {}, "Files or folders of .hgt, GeoTIFF and zips of them"}, Texts{}, o.elevation);
    visit(Row{"gtfs", {}, "Timetables, each a zip or a folder; adds the profile foot"}, Texts{}, o.gtfs);
    visit(Row{"preprocess", {}, "Whether hierarchies are built"}, Flag{}, o.preprocess);
    visit(Row{"hub_labels", {}, "Also build hub labels"}, Flag{}, o.hub_labels);
    visit(Row{"squares", {}, "Whether one walks across open areas, and not round them"}, Flag{}, o.squares);
    visit(Row{"background", {}, "Whether tiles have water, parks, railways and towns"}, Flag{}, o.background);
    visit(Row{"neighbours", {}, "Of a grid's cell: 4 or 8; default 8"}, Count{{4, 8}}, o.neighbours);
    visit(Row{"integer_costs", {}, "On a grid, a step costs 10 and a diagonal 14"}, Flag{}, o.integer_costs);
    visit(Row{"teleport", {}, "x,y,x,y[,cost]: joins two cells of a grid both ways"}, Texts{}, o.teleport);
}
// clang-format on

}  // namespace chemin::option

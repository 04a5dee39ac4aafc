

#include "chemin/chemin.hpp"
#include "engine/engine.hpp"
#include "http/api.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/reply.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

/// One map file, imported by the library and opened both by it and by the HTTP API.
struct BothFronts {
    Reply get(const std::string& service, const std::vector<api::Place>& asked, const std::string& options) {
        std::vector<Coordinate> coordinates;
        coordinates.reserve(asked.size());
        for (const api::Place place : asked) coordinates.push_back(Coordinate::degrees(place.lon, place.lat));
        Buffer body;
        REQUIRE(http.handle({"GET", '/' + service + "/v1/car/" + spell(coordinates) + '?' + options}, body).status ==
                200);
        return Reply{text_of(body)};
    }

    Scratch scratch;
    api::Map map = api::import_map(
        {CHEMIN_SOURCE_DIR "/data/demo-town.osm"}, scratch.path("map"),
        {.profiles{"car", "foot"}, .set{"driving_side=left"}, .gtfs{CHEMIN_SOURCE_DIR "/data/demo-gtfs"}});
    Engine engine{Snapshot::open(scratch.path("map"), true)};
    Api http{engine, {}};
    std::vector<api::Place> ends{{-20.0254, 44.9997}, {-19.9746, 45.0003}};
    std::vector<api::Place> places{ends[0], {-20.01, 45.004}, ends[1], {-19.99, 44.996}};
};

void check_same(api::Place place, const Reply& json) {
    CHECK(Coordinate::degrees(place.lon, place.lat) == json.place());
}

void check_same(const api::SnappedPlace& place, const Reply& json) {
    check_same(place.location, json["location"]);
    CHECK(place.name == json["name"].text());
    CHECK(place.distance == near(json["distance"].number(), 0.006));
}

void check_same(const api::RouteStep& step, const Reply& json) {
    CHECK(step.totals.distance == json["distance"].number());
    CHECK(step.name == json["name"].text());
    CHECK(step.mode == json["mode"].text());
    CHECK(step.driving_side == "left");
    CHECK(step.line.size() == json["geometry"]["coordinates"].items().size());
    CHECK(step.maneuver.type == json["maneuver"]["type"].text());
    CHECK(step.maneuver.modifier == (json["maneuver"].has("modifier") ? json["maneuver"]["modifier"].text() : ""));
    CHECK(step.maneuver.bearing_after == json["maneuver"]["bearing_after"].number());
    REQUIRE(step.intersections.size() == json["intersections"].items().size());
    CHECK(step.intersections.back().bearings.size() == json["intersections"].items().back()["bearings"].items().size());
}

/// Every list is checked for its length, so that an option that did not arrive shows.
void check_same(const api::DetailedRoute& route, const Reply& json) {
    CHECK(route.totals.duration == json["duration"].number());
    CHECK(route.weight == near(json["weight"].number(), 1e-4));
    CHECK(route.weight_name == json["weight_name"].text());
    CHECK(route.price.toll == near(json["price"]["toll"].number(), 1e-4));
    CHECK(route.line.size() == json["geometry"]["coordinates"].items().size());
    REQUIRE(route.legs.size() == json["legs"].items().size());
    for (std::size_t i = 0; i < route.legs.size(); ++i) {
        const api::RouteLeg& leg = route.legs[i];
        const Reply expected = json["legs"][i];
        CHECK(leg.summary == expected["summary"].text());
        REQUIRE(leg.steps.size() == expected["steps"].items().size());
        for (std::size_t step = 0; step < leg.steps.size(); ++step)
            check_same(leg.steps[step], expected["steps"][step]);
        CHECK(leg.annotation.nodes.size() ==
              (expected.has("annotation") ? expected["annotation"]["nodes"].items().size() : 0));
    }
}

}  // namespace

TEST_CASE("the library answers as the command line does") {
    const Scratch scratch;
    run({"import", CHEMIN_SOURCE_DIR "/data/demo-town.osm", "-o", scratch.path("map")});
    const api::Map map{scratch.path("map")};
    const std::vector<api::Place> ends{{-20.0254, 44.9997}, {-19.9746, 45.0003}};
    const api::Request request{.fuel_price = 3, .exclude{"toll"}};
    const Reply expected = Reply{run({"route", scratch.path("map"), "-20.0254,44.9997", "-19.9746,45.0003",
                                      "--fuel-price", "3", "--exclude", "toll", "--json"})
                                     .out}["routes"][0];

    const api::Route route = map.route(ends, request).value();
    CHECK(route.totals.duration == expected["duration"].number());
    CHECK(route.totals.price == near(expected["price"]["total"].number(), 1e-4));
    CHECK(route.line.size() == expected["geometry"]["coordinates"].items().size());
    CHECK(map.table({ends[0]}, ends, request).at(0).at(1).value().distance == route.totals.distance);
    CHECK(map.profiles() == std::vector<std::string>{"car"});
    CHECK_FALSE(map.route(ends, {.avoid{{{-20.001, 44}, {-19.999, 44}, {-19.999, 46}, {-20.001, 46}}}}));
    CHECK_THROWS_AS(map.route({ends[0], {0, 0}}), api::Failure);
    CHECK_THROWS_AS(map.route(ends, {.profile = "bus"}), api::Failure);
    CHECK_THROWS_AS(api::Map{scratch.path("missing")}, api::Failure);
}

TEST_CASE_METHOD(BothFronts, "the library's routes have alternatives, steps and annotations, as over HTTP") {
    const api::Routes found = map.routes(ends, {.metric = api::Metric::shortest,
                                                .algorithm = "alt",
                                                .steps = true,
                                                .annotations{"nodes", "price"},
                                                .alternatives = 2})
                                  .value();
    const Reply expected = get("route", ends,
                               "metric=shortest&algorithm=alt&steps=true&annotations=nodes,price&alternatives=2&"
                               "overview=full&geometries=geojson");
    REQUIRE(found.routes.size() > 1);
    REQUIRE(found.routes.size() == expected["routes"].items().size());
    for (std::size_t i = 0; i < found.routes.size(); ++i) check_same(found.routes[i], expected["routes"][i]);
    check_same(found.waypoints.at(1), expected["waypoints"][1]);
    CHECK(found.search.algorithm == "alt");
    CHECK(found.routes[0].legs[0].annotation.speed.empty());

    const api::Request via{.bearings{api::BearingRange{270, 40}, {}, {}, {}},
                           .approaches{{}, {}, {}, "curb"},
                           .overview = "simplified",
                           .waypoints{0, 2, 3}};
    check_same(
        map.routes(places, via).value().routes[0],
        get("route", places, "bearings=270,40;;;&approaches=;;;curb&waypoints=0;2;3&geometries=geojson")["routes"][0]);
}

TEST_CASE_METHOD(BothFronts, "the library's other services answer as over HTTP") {
    const std::vector<api::NearbyRoad> roads = map.nearest(places[1], {.number = 3});
    const Reply nearest = get("nearest", {places[1]}, "number=3")["waypoints"];
    REQUIRE(roads.size() == 3);
    check_same(roads[2], nearest[2]);
    CHECK(static_cast<double>(roads[2].nodes[1]) == nearest[2]["nodes"][1].number());

    const api::Matrix matrix = map.matrix(places, {.sources{3}, .destinations{1, 2}, .scale_factor = 2});
    const Reply table = get("table", places, "sources=3&destinations=1;2&scale_factor=2&annotations=duration,distance");
    CHECK(matrix.cells.at(0).at(1).value().duration == table["durations"][0][1].number());
    CHECK(matrix.cells.at(0).at(1).value().distance == table["distances"][0][1].number());
    check_same(matrix.destinations.at(1), table["destinations"][1]);
    CHECK(map.table(places, {}).size() == places.size());

    const api::Trip trip = map.trip(places, {.roundtrip = false, .source = "first", .destination = "last"}).value();
    const Reply tour =
        get("trip", places, "roundtrip=false&source=first&destination=last&overview=full&geometries=geojson");
    check_same(trip.route, tour["trips"][0]);
    CHECK(static_cast<double>(trip.waypoints.at(2).waypoint_index) == tour["waypoints"][2]["waypoint_index"].number());

    const std::vector<api::Place> trace = map.routes(ends, {.overview = "simplified"}).value().routes[0].line;
    const api::Match match = map.match(trace, {.steps = true}).value();
    const Reply matched = get("match", trace, "steps=true&overview=full&geometries=geojson");
    check_same(match.matchings.at(0), matched["matchings"][0]);
    check_same(match.tracepoints.at(1).value(), matched["tracepoints"][1]);
    CHECK_FALSE(map.match({{0, 0}, {0, 0.001}}));

    const api::RouteLeg worded =
        map.routes(ends, {.steps = true, .overview = "by_legs", .language = "de"}).value().routes[0].legs[0];
    CHECK(worded.steps[1].maneuver.instruction ==
          get("route", ends, "steps=true&language=de")["routes"][0]["legs"][0]["steps"][1]["maneuver"]["instruction"]
              .text());
    CHECK(worded.line.size() == map.route(ends).value().line.size());
    CHECK(map.isochrone_of_any(ends, {.limits{10}}).at(0).areas.size() == ends.size());

    const std::vector<api::Isochrone> reach = map.isochrone(ends[0], {.limits{40, 90}, .reverse = true});
    const Reply polygon = get("isochrone", {ends[0]}, "limits=40,90&reverse=true")["features"][0]["geometry"];
    REQUIRE(reach.size() == 2);
    CHECK(reach[0].areas.at(0).outline.size() == polygon["coordinates"][0].items().size());

    const std::vector<api::AlgorithmRun> runs = map.compare(ends[0], ends[1], {.search_space = true});
    const Reply compared = get("compare", ends, "search_space=true")["algorithms"];
    REQUIRE(runs.size() == compared.items().size());
    CHECK(runs[0].search.algorithm == "dijkstra");
    CHECK(static_cast<double>(runs[0].search_space.size()) == compared[0]["roads"].number());

    Buffer tile;
    http.handle({"GET", "/tiles/10/455/368.mvt?profile=foot"}, tile);
    CHECK(tile.GetSize() > 100);
    CHECK((map.tile(10, 455, 368, "foot") == text_of(tile)));
}

TEST_CASE_METHOD(BothFronts, "the library takes traffic, prices and a new map") {
    const api::DetailedRoute free = map.routes(ends, {.annotations{"nodes"}}).value().routes[0];
    const std::vector<std::int64_t>& nodes = free.legs[0].annotation.nodes;
    const std::string csv = std::to_string(nodes[0]) + ',' + std::to_string(nodes[1]) + ",0.5\n1,1,5\n";
    CHECK(map.set_traffic(api::read_traffic(scratch.write("speeds.csv", csv))) == 1);
    map.set_prices({.fuel_price = 9});
    map.reload(scratch.path("map"));
    CHECK(map.route(ends).value().totals.duration > free.totals.duration);
    CHECK(map.info().traffic_segments == 1);
    CHECK(map.info().prices.fuel_price == 9);
    CHECK(map.info("walking").traffic_segments == 0);

    CHECK(map.patch_traffic({{nodes[0], nodes[1]}, {nodes[1], nodes[2], 200}}) == 2);
    CHECK(map.route(ends).value().totals.duration < free.totals.duration);

    map.set_traffic({});
    map.set_prices({});
    CHECK(map.route(ends).value().totals.price == free.totals.price);
}

TEST_CASE_METHOD(BothFronts, "the library takes factors and areas, and builds hub labels") {
    const auto weight = [&](const api::Request& request) { return map.routes(ends, request).value().routes[0].weight; };
    const double liked = weight({.factors{{"motorway", 1.5}, {"residential", 0.5}}});
    CHECK(liked ==
          near(get("route", ends, "factors=motorway:1.5,residential:0.5")["routes"][0]["weight"].number(), 1e-3));
    CHECK(liked != weight({}));
    const api::Area everywhere{{{-21, 44}, {-19, 44}, {-20, 47}}};
    CHECK(weight({.metric = api::Metric::shortest, .areas{{everywhere, 3}}}) ==
          near(3 * weight({.metric = api::Metric::shortest}), 1e-3));
    CHECK_THROWS_WITH(weight({.factors{{"primary", 0}}}), Contains("from 0.1 to 100"));

    const api::Map labelled =
        api::import_map({CHEMIN_SOURCE_DIR "/data/demo-town.osm"}, scratch.path("labelled"), {.hub_labels = true});
    CHECK(labelled.routes(ends, {.algorithm = "hub"}).value().search.algorithm == "hub");
}

TEST_CASE_METHOD(BothFronts, "the library avoids areas with holes, and names the code of a failure") {
    const auto square = [](double half) {
        return std::vector<api::Place>{
            {-20 - half, 45 - half}, {-20 + half, 45 - half}, {-20 + half, 45 + half}, {-20 - half, 45 + half}};
    };
    CHECK(map.route(ends, {.avoid{api::Area{square(0.3), {square(0.2)}}}}));
    const auto code_of = [&](const api::Request& request) -> std::string {
        try {
            map.route(ends, request);
        } catch (const api::RequestFailure& failure) {
            return failure.code();
        }
        return "Ok";
    };
    CHECK(code_of({.avoid{square(0.3)}}) == "NoSegment");
    CHECK(code_of({.algorithm = "guess"}) == "InvalidValue");
    CHECK(code_of({.radiuses{1.0, 1.0, 1.0}}) == "InvalidOptions");
    CHECK(code_of({.number = 2}) == "InvalidQuery");
    CHECK_THROWS_WITH(api::import_map({scratch.path("missing.osm")}, scratch.path("other")), Contains("missing.osm"));
}

TEST_CASE_METHOD(BothFronts, "the library's batch has each pair's route, and its search finds names") {
    const auto totals = map.batch({ends[0], {100, -40}, ends[1]}, {ends[1], ends[0], places[1]}, {.exclude{"toll"}});
    REQUIRE(totals.size() == 3);
    CHECK(totals[0].value().duration == get("route", ends, "exclude=toll")["routes"][0]["duration"].number());
    CHECK_FALSE(totals[1]);
    CHECK(totals[2].value().price == map.route({ends[1], places[1]}, {.exclude{"toll"}}).value().totals.price);
    CHECK_THROWS_AS(map.batch(ends, places), api::Failure);

    const std::vector<api::NamedPlace> found = map.search("", {.near = ends[1], .limit = 1, .kind = "hospital"});
    REQUIRE(found.size() == 1);
    CHECK(found[0].name + ", " + found[0].town == "Eastside Clinic, Wendford");
    CHECK(map.search("clinic east").at(0).location.lon == found[0].location.lon);
}

TEST_CASE_METHOD(BothFronts, "the library plans for a fleet, on a map and on the problem's own matrices") {
    const std::string day =
        R"({"vehicles": [{"id": 1, "start": [-20.0254, 44.9997]}], "jobs": [{"id": 2, "location": [-19.9746, 45.0003]}]})";
    const Reply plan{map.fleet(day, {.geometry = true})};
    CHECK(plan["summary"]["cost"].number() == std::round(map.route(ends)->totals.duration));
    CHECK(plan["routes"][0]["geometry"].text() == get("route", ends, "overview=full")["routes"][0]["geometry"].text());
    CHECK_THROWS_WITH(api::plan_fleet(day), Contains("vehicles[0] needs a map"));
    const std::string own =
        R"({"vehicles": [{"id": 1, "start_index": 0}], "jobs": [{"id": 2, "location_index": 1}], "matrix": [[0, 7], [9, 0]]})";
    CHECK(Reply{api::plan_fleet(own)}["summary"]["cost"].number() == 7);
}

TEST_CASE_METHOD(BothFronts, "the library's journeys and tables by public transport are those of HTTP") {
    const std::vector<api::Place> doors{{-20.0139, 45.0067}, {-19.9808, 45.0075}};
    api::Request request{.profile = "car", .depart_at = "2026-03-04T08:00", .max_access = 60};
    const std::vector<api::Journey> journeys = map.journeys(doors, request);
    const std::string options = "depart_at=2026-03-04T08:00&max_access=60";
    const Reply reply = get("journey", doors, options)["journeys"];
    REQUIRE(journeys.size() == reply.items().size());
    const Reply last = reply[journeys.size() - 1];
    CHECK(journeys.back().arrival == last["arrival"].text());
    REQUIRE(journeys.back().legs.size() == last["legs"].items().size());
    const api::JourneyLeg& ride = journeys.back().legs.at(1);
    CHECK(ride.headsign == last["legs"][1]["headsign"].text());
    CHECK(ride.stops.back().arrival == last["legs"][1]["arrival"].text());
    CHECK(ride.geometry.size() > ride.stops.size());

    request.transit = true;
    CHECK(map.matrix(doors, request).cells[0][1]->duration ==
          get("table", doors, options + "&transit=true")["durations"][0][1].number());
    request.percentiles = {90};
    request.annotations = {"price", "parts"};
    const api::Matrix matrix = map.matrix(doors, request);
    const Reply table = get("table", doors, options + "&transit=true&percentiles=90&annotations=price,parts");
    CHECK(matrix.cells[0][1]->price == table["prices"][0][1].number());
    for (const char* name : {"duration_p90", "ride"})
        CHECK(matrix.details.at(name)[0][1] == table[name][0][1].number());
    request.annotations = {};
    request.limits = {matrix.cells[0][1]->duration - 1, matrix.cells[0][1]->duration};
    request.opportunities = {5, 7};
    CHECK(map.accessibility({doors[0]}, doors, request).opportunities.at(0) == std::vector{5.0, 12.0});
    CHECK(map.journeys({}, {.depart_at = request.depart_at, .stops{"north", "hill"}, .max_walk = 0, .max_transfers = 1})
              .empty());
}

TEST_CASE_METHOD(BothFronts, "the library learns speeds, and imports them") {
    const double usual = map.route(ends)->totals.duration;
    std::string trips = "from_lon,from_lat,to_lon,to_lat,duration\n";
    for (int i = 0; i < 900; ++i)
        trips +=
            fmt::format("{},{},{},{},{}\n", ends[0].lon + i * 1e-7, ends[0].lat, ends[1].lon, ends[1].lat, 1.3 * usual);
    const api::Learning learning = map.learn({scratch.write("trips.csv", trips)}, scratch.path("speeds"));
    CHECK(learning.trips + learning.kept_back == 900);
    CHECK(learning.before.ratio == near(1 / 1.3, 0.01));
    CHECK(learning.after.error < 0.04);
    const api::Map learnt = api::import_map({CHEMIN_SOURCE_DIR "/data/demo-town.osm"}, scratch.path("learnt"),
                                            {.speeds = scratch.path("speeds")});
    CHECK(learnt.route(ends)->totals.duration == near(1.3 * usual, 0.05 * usual));
    CHECK_THROWS_AS(map.learn({scratch.path("none.csv")}, scratch.path("speeds")), api::Failure);
}

TEST_CASE_METHOD(BothFronts, "the library plans agents, moves crowds and assigns traffic") {
    const std::string data = CHEMIN_SOURCE_DIR "/data/demo-";
    const std::vector<api::AgentTask> tasks = api::read_tasks(data + "warehouse.scen", 12);
    const api::AgentPlan plan = api::plan_agents(data + "warehouse.map", tasks, {.iterations = 50, .draw = true});
    REQUIRE(plan.paths.size() == 12);
    CHECK((plan.paths[7].front() == tasks[7].start && plan.paths[7].back() == tasks[7].goal));
    CHECK_THAT(plan.svg, Contains("animateMotion"));
    CHECK_THROWS_AS(api::plan_agents(data + "warehouse.map", {tasks[0], tasks[0]}), api::Failure);

    const api::CrowdTracks crowd = api::move_crowd(data + "warehouse.map", tasks);
    CHECK(crowd.stuck.empty());
    CHECK(crowd.tracks.at(7).back().x == near(tasks[7].goal.x + 0.5, 0.3));

    CHECK(api::assign(data + "braess-net.tntp", data + "braess-trips.tntp").total_cost == near(91 * 4000, 1));
    const api::Assignment light = map.assign({{ends[0], ends[1], 2}});
    CHECK(light.total_cost == near(2 * get("route", ends, "")["routes"][0]["duration"].number(), 0.2));
    CHECK(map.set_traffic(light.speeds) == light.speeds.size());
}

}  // namespace chemin::test

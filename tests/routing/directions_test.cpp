#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {
namespace {

std::string said(const DrawnMap& map, const char* marks) {
    std::string words;
    for (const Reply& step : map.route(marks, "steps=true")["legs"][0]["steps"].items()) {
        const Reply maneuver = step["maneuver"];
        words += ", " + maneuver["type"].text();
        if (maneuver.has("modifier")) words += ' ' + maneuver["modifier"].text();
        if (maneuver.has("exit")) words += ' ' + maneuver["exit"].json();
    }
    return words.substr(2);
}

}  // namespace

TEST_CASE("turns are told, and bends and side streets are not") {
    const DrawnMap map{{"    n\na   b   c\n    s   d", {{"abcd", "name=Main"}, {"nbs", "name=Cross"}}}};
    CHECK(said(map, "ad") == "depart, arrive");
    CHECK(said(map, "an") == "depart, turn left, arrive");
    CHECK(said(map, "as") == "depart, turn right, arrive");
    CHECK(map.route("as", "steps=true")["legs"][0]["summary"].text() == "Main, Cross");
}

TEST_CASE("the end of a road, a fork, a new name and a ferry") {
    CHECK(said(DrawnMap{{"a b c\n  d", {{"abc", "name=A"}, {"db", "name=B"}}}}, "dc") ==
          "depart, end of road right, arrive");
    CHECK(said(DrawnMap{{"           c\na    b\n           d", {{"ab", "name=A"}, {"bc", "name=B"}, {"bd", "name=C"}}}},
               "ac") == "depart, fork slight left, arrive");
    const DrawnMap line{
        {"a b c d e", {{"ab", "name=A"}, {"bc", "name=B"}, {"cd", "route=ferry | motorcar=yes"}, {"de", ""}}}};
    CHECK(said(line, "ae") == "depart, new name straight, notification straight, notification straight, arrive");
    CHECK(line.route("ae", "steps=true")["legs"][0]["steps"][2]["mode"].text() == "ferry");
}

TEST_CASE("a roundabout counts only the exits that can be taken") {
    const DrawnMap map{{"    n\n    d\nw a   c e\n    b\n    s",
                        {{"abcda", "junction=roundabout"}, {"wa", ""}, {"sb", "oneway=yes"}, {"ce", ""}, {"dn", ""}}}};
    CHECK(said(map, "wn") == "depart, roundabout slight right 2, exit roundabout slight right 2, arrive");
}

TEST_CASE("ramps carry their signs and lanes") {
    const DrawnMap map{{"a     b           c     d\n            e",
                        {{"ab", "highway=motorway | ref=A1 | turn:lanes=through|through;slight_right"},
                         {"bcd", "highway=motorway | ref=A1"},
                         {"bec", "highway=motorway_link | oneway=yes | destination=Town"}}}};
    CHECK(said(map, "ae") == "depart, off ramp slight right, arrive");
    CHECK(said(map, "ed") == "depart, merge slight left, arrive");
    const Reply exit = map.route("ae", "steps=true")["legs"][0]["steps"][1];
    CHECK(exit["destinations"].text() == "Town");
    CHECK(exit["intersections"][0]["lanes"].json() ==
          R"([{"indications":["straight"],"valid":false},{"indications":["straight","slight right"],"valid":true}])");
}

TEST_CASE("steps add up to their leg, and legs to their route") {
    RandomTown town{5, RandomTown::Kind::varied};
    const TestMap map{{town.xml}};
    int routed = 0;
    for (int query = 0; query < 40; ++query) {
        const std::vector<Coordinate> places = town.anywhere(4);
        const Reply reply = map.ask("route", places, query % 2 == 0 ? "steps=true" : "steps=true&waypoints=0;2;3");
        if (!reply.has("routes")) continue;
        ++routed;
        const Reply route = reply["routes"][0];
        REQUIRE(route["legs"].items().size() == (query % 2 == 0 ? 3 : 2));
        const Reply plain = map.ask("route", places)["routes"][0];
        for (const char* total : {"distance", "duration"}) {
            REQUIRE(route[total].number() == plain[total].number());
            REQUIRE(route["legs"].sum(total) == near(route[total].number(), 1e-6));
            for (const Reply& leg : route["legs"].items())
                REQUIRE(leg["steps"].sum(total) == near(leg[total].number(), 1e-6));
        }
    }
    CHECK(routed > 20);
}

TEST_CASE("an alternative is another way, and no mere detour") {
    const std::string algorithm = GENERATE("ch", "dijkstra");
    const DrawnMap map{{"          g h\ns a       e f             b t\n  c           i           d",
                        {{"sa", ""}, {"aefb", ""}, {"bt", ""}, {"eghf", ""}, {"acidb", ""}}}};
    const std::vector<Reply> routes =
        map.ask("route", "st",
                "metric=shortest&alternatives=3&overview=full&geometries=geojson&algorithm=" + algorithm)["routes"]
            .items();
    REQUIRE(routes.size() == 2);
    CHECK(map.marks_along(routes[0]["geometry"]) == "saefbt");
    CHECK(map.marks_along(routes[1]["geometry"]) == "sacidbt");
}

}  // namespace chemin::test

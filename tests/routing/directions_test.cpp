#include "tests/helpers/directions.hpp"
#include "routing/directions/road_names.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {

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

TEST_CASE("a turn is untold only if it is obvious") {
    const auto at_tee = [](const std::string& stem, const std::string& other, const char* picture = "w j e\n  s") {
        return told(DrawnMap{{picture, {{"sjw", stem}, {"je", other}}}}, "sw");
    };
    CHECK(at_tee("name=A", "name=B") == "continue left");
    CHECK(at_tee("name=A", "highway=service").empty());
    CHECK(at_tee("highway=primary | name=A", "name=B", "  e\nw j\n  s") == "continue left");
    CHECK(at_tee("highway=primary | name=A", "name=B", " w e\n\n  j\n  s").empty());
    CHECK(at_tee("highway=motorway | name=A", "highway=motorway | name=B", " w e\n\n  j\n  s") == "fork slight left");
    CHECK(told(DrawnMap{{"n  x\n\n\nj\ns", {{"sjn", "name=A"}, {"jx", "name=B"}}}}, "sx") == "turn slight right");
}

TEST_CASE("a bearing is taken some way along the road") {
    const DrawnMap map{{.picture = "       n\n\n\n\n\nw      k\n       j\n\n\n\n       s",
                        .ways{{"sjn", "name=A"}, {"jkw", "name=B"}},
                        .step = 11}};
    CHECK(told(map, "sw") == "turn left");
}

TEST_CASE("nodes a few metres apart are one junction") {
    const auto stagger = [](double metres) {
        return told(DrawnMap{{.picture = "          n\n\n\nw         b\n          c         e\n\n\n          s",
                              .ways{{"wb", "name=A"}, {"ce", "name=A"}, {"nbcs", "name=B"}},
                              .step = metres}},
                    "we");
    };
    CHECK(stagger(4).empty());
    CHECK(stagger(25) == "end of road right, turn left");
}

TEST_CASE("a crossing of two divided roads is one junction, on either side of the road") {
    const bool keeps_left = GENERATE(false, true);
    const std::string way = keeps_left ? "oneway=-1 | name=" : "oneway=yes | name=";
    const DrawnMap map{{.picture = "      n o\n\n\ng     a b     h\ni     c d     j\n\n\n      s t",
                        .ways{{"hbag", way + 'A'}, {"icdj", way + 'A'}, {"nacs", way + 'B'}, {"tdbo", way + 'B'}},
                        .overrides{keeps_left ? "driving_side=left" : "driving_side=right"},
                        .step = GENERATE(12.0, 30.0)}};
    CHECK(told(map, keeps_left ? "sn" : "to").empty());
    CHECK(told(map, keeps_left ? "si" : "tg") == "turn left");
    CHECK(told(map, keeps_left ? "sh" : "tj") == "turn right");
    CHECK(told(map, keeps_left ? "st" : "ts") == "continue uturn");
}

TEST_CASE("a slip road is one turn") {
    const DrawnMap map{{.picture = "a   b   c   d\n      k\n        f\n\n        g",
                        .ways{{"abcd", "name=A"}, {"cfg", "name=B"}, {"bkf", "highway=tertiary_link | oneway=yes"}},
                        .step = 20}};
    CHECK(map.path("ag") == "abkfg");
    CHECK(told(map, "ag") == "turn right");
    CHECK(map.route("ag", "steps=true")["legs"][0]["steps"][1]["name"].text() == "B");
}

TEST_CASE("a motorway that ends in another merges, and the other goes on") {
    const DrawnMap map{
        {"n\n\nj\n\n\ns  r", {{"sjn", "highway=motorway | ref=A1"}, {"rj", "highway=motorway | ref=A2"}}}};
    CHECK(told(map, "rn") == "merge slight left");
    CHECK(told(map, "sn").empty());
}

TEST_CASE("nobody steers on a ferry") {
    const std::string ferry = "route=ferry | motorcar=yes | name=Line";
    const DrawnMap map{{"  a\n  b\nf m g h", {{"ab", ""}, {"bm", ferry}, {"fmg", ferry}, {"gh", ""}}}};
    CHECK(told(map, "ah") == "notification straight, notification straight");
}

TEST_CASE("a name that changes only in spelling or by a suffix is the same") {
    const auto [one, other, is_same] = GENERATE(table<std::string, std::string, bool>({
        {"IP1", "IP 1", true},
        {"Rua de São João", "R. de Sao Joao", true},
        {"Hauptstraße", "HAUPTSTRASSE", true},
        {"Main Street North", "Main St", true},
        {"West 42nd Street", "East 42nd Street", true},
        {"Via Roma (SP 1)", "Via Roma", true},
        {"North Road", "South Road", false},
        {"Main Street", "Main Avenue", false},
        {"Rua A", "Rua Augusta", false},
        {"A 1", "A 11", false},
        {"улица Мира", "улица Мая", false},
    }));
    CAPTURE(one, other);
    CHECK(is_same_name(one, other) == is_same);
}

TEST_CASE("a name that changes only over a bridge is no step") {
    const auto across = [](const std::string& middle, const std::string& last) {
        return told(DrawnMap{{"a b     c d", {{"ab", "name=A | ref=N 1"}, {"bc", middle}, {"cd", last}}}}, "ad");
    };
    CHECK(across("ref=N1;E5", "name=A").empty());
    CHECK(across("name=Old Bridge | bridge=yes", "name=A").empty());
    CHECK(across("name=Old Bridge | bridge=yes", "name=B") == "new name straight");
    CHECK(across("name=B", "name=A") == "new name straight, new name straight");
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

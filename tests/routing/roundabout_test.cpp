#include "tests/helpers/check.hpp"
#include "tests/helpers/directions.hpp"

namespace chemin::test {
namespace {

/// The type of the maneuver that enters the ring, and its exit.
std::string entry(const DrawnMap& map, const char* marks) {
    const Reply maneuver = map.route(marks, "steps=true")["legs"][0]["steps"][1]["maneuver"];
    return maneuver["type"].text() + ' ' + maneuver["exit"].json();
}

Drawing four_arms(double step, const std::string& south = {}, const std::string& ring = {}) {
    return {.picture = "      n\n\n      d\nw   a   c   e\n      b\n\n      s",
            .ways{{"abcda", "junction=roundabout" + ring}, {"wa", ""}, {"sb", south}, {"ce", ""}, {"dn", ""}},
            .step = step};
}

}  // namespace

TEST_CASE("a roundabout counts only the exits that a driver would") {
    CHECK(entry(DrawnMap{four_arms(30)}, "wn") == "roundabout 3");
    CHECK(entry(DrawnMap{four_arms(30, "oneway=yes")}, "wn") == "roundabout 2");
    CHECK(entry(DrawnMap{four_arms(30, "highway=service")}, "wn") == "roundabout 3");
    CHECK(entry(DrawnMap{four_arms(30, "highway=service | service=driveway")}, "wn") == "roundabout 2");
    CHECK(entry(DrawnMap{four_arms(30, "highway=service | service=driveway")}, "ws") == "roundabout 1");
    CHECK(told(DrawnMap{four_arms(100)}, "we") == "roundabout slight right 2, exit roundabout slight right 2");
}

TEST_CASE("a small roundabout is a turn, and a large one with a name a rotary") {
    CHECK(told(DrawnMap{four_arms(4)}, "wn") == "roundabout turn left 3");
    CHECK(told(DrawnMap{four_arms(4)}, "we") == "roundabout turn straight 2");
    CHECK(entry(DrawnMap{four_arms(10, "", " | name=Circus")}, "we") == "roundabout 2");
    CHECK(entry(DrawnMap{four_arms(30, "", " | name=Circus")}, "we") == "rotary 2");
}

TEST_CASE("two exits from one node count as two, in the order in which they come") {
    const DrawnMap map{{.picture = "      d\nw   a   c   e\n      b\n\n   s     t",
                        .ways{{"abcda", "junction=roundabout"}, {"wa", ""}, {"ce", ""}, {"bs", ""}, {"bt", ""}},
                        .step = 30}};
    CHECK(entry(map, "ws") == "roundabout 1");
    CHECK(entry(map, "wt") == "roundabout 2");
    CHECK(entry(map, "we") == "roundabout 3");
    CHECK(entry(map, "se") == "roundabout 2");
    CHECK(entry(map, "te") == "roundabout 1");

    CHECK(map.path("st") == "sbt");
    CHECK(entry(map, "st") == "roundabout 1");
    CHECK(map.path("ts", "metric=shortest") == "tbcdabs");
    CHECK(entry(map, "ts") == "roundabout 3");
}

TEST_CASE("an exit is named after the road that its flare leads to") {
    const DrawnMap map{
        {.picture = "      d\nw v a   c f   e\n      b",
         .ways{{"abcda", "junction=roundabout"}, {"wv", "name=A"}, {"va", "name=B"}, {"cf", ""}, {"fe", "name=C"}},
         .step = 30}};
    const std::vector<Reply> steps = map.route("we", "steps=true")["legs"][0]["steps"].items();
    REQUIRE(steps.size() == 4);
    CHECK(steps[1]["name"].text() == "C");
}

TEST_CASE("no route leaves a ring to come back by a hairpin") {
    const DrawnMap map{
        {.picture = "        n\n        d\n    e       c\nr\n    f       b\n        a\n        s",
         .ways{{"abcdefa", "junction=roundabout"}, {"nd", ""}, {"as", ""}, {"er", "oneway=yes"}, {"rf", "oneway=yes"}},
         .step = 4}};
    CHECK(map.path("ns") == "ndefas");
}

}  // namespace chemin::test

#include "tests/helpers/check.hpp"

namespace chemin::test {

constexpr const char* kOneBlock = R"(
a 1 2 b

d  3  c
)";

TEST_CASE("routes start and end in the middle of a road") {
    const DrawnMap map{{kOneBlock, {{"ab", "oneway=yes"}, {"bcda", ""}}}};
    CHECK(map.path("12") == "12");
    CHECK(map.route("12")["distance"].number() == near(100, 0.3));
    CHECK(map.path("21") == "2bcda1");
    CHECK(map.route("21")["distance"].number() == near(900, 1));
    CHECK(map.route("11")["distance"].number() == 0);
}

TEST_CASE("a via point keeps the direction, unless the request says otherwise") {
    const DrawnMap map{{kOneBlock, {{"ab", ""}, {"bcda", ""}}}};
    CHECK(map.path("121", "bearings=90,20;;") == "12bcda1");
    CHECK(map.path("121", "continue_straight=false") == "121");
    CHECK(map.route("1221")["legs"].items().size() == 3);
}

TEST_CASE("a via point keeps a restriction that is under way") {
    const DrawnMap map{{.picture = "a b 1 c d\n      e f",
                        .ways{{"ab", ""}, {"bc", ""}, {"cd", ""}, {"ce", ""}, {"dfe", ""}},
                        .relations{{"from=ab via=bc to=ce", "restriction=no_right_turn"}}}};
    CHECK(map.path("1e") == "1ce");
    CHECK(map.path("a1e") == "ab1cdfe");
}

TEST_CASE("a car turns round only at a dead end") {
    const DrawnMap map{{"a 1 2 b c\n      d", {{"abc", ""}, {"bd", "oneway=-1"}}}};
    CHECK(map.path("121", "bearings=90,20;90,20;") == "12bcb1");
}

TEST_CASE("a waypoint falls back from a scrap only where there is no route") {
    const DrawnMap map{{"a 1 2 b\n  x y", {{"ab", ""}, {"xy", ""}}}};
    CHECK(map.path("xy") == "xy");
    CHECK(map.path("ay") == "a2");
    CHECK(map.path("ay", "radiuses=50;50") == "NoRoute");
}

TEST_CASE("radiuses, bearings and approaches narrow the choice of road") {
    const DrawnMap map{{.picture = "a 1 2 b\n    3\n\n\nd     c", .ways{{"abcda", ""}}, .step = 20}};
    CHECK(map.path("13", "radiuses=;10") == "NoSegment");
    CHECK(map.ask("route", "13", "radiuses=;10")["message"].text() ==
          "Could not find a matching segment for coordinate 1");
    CHECK(map.path("12", "bearings=270,20;") == "1adcb2");
    const std::vector<Coordinate> ends{map.places("1")[0], Plane{map.places("2")[0]}.unproject({0, -5})};
    const auto metres = [&](const std::string& side) {
        return map.ask("route", ends, "approaches=;" + side)["routes"][0]["distance"].number();
    };
    CHECK(metres("curb") == near(20, 1));
    CHECK(metres("opposite") == near(260, 1));
}

TEST_CASE("nothing snaps to a ferry") {
    const DrawnMap map{{"a b 1     c d", {{"ab", ""}, {"bc", "route=ferry | motorcar=yes"}, {"cd", ""}}}};
    CHECK(map.path("a1") == "ab");
    CHECK(map.path("a1", "snapping=any") == "ab1");
}

TEST_CASE("the units hold a road of a metre and one across a continent") {
    const DrawnMap tiny{{.picture = "a b", .ways{{"ab", "highway=motorway"}}, .step = 1}};
    CHECK(tiny.route("ab")["distance"].number() == near(1, 0.11));
    CHECK(tiny.route("ab")["duration"].number() == near(0.036, 0.011));

    const DrawnMap vast{
        {.picture = "a b c d e f g h", .ways{{"abcd", ""}, {"defgh", "highway=track"}}, .step = 2e6, .origin{}}};
    for (const std::string metric : {"fastest", "shortest", "cheapest"}) {
        CHECK(vast.route("ah", "metric=" + metric)["distance"].number() == near(14e6, 1));
        CHECK(vast.route("ah", "metric=" + metric)["duration"].number() == near(6e3 / 25 * 3600 + 8e3 / 12 * 3600, 1));
    }
}

}  // namespace chemin::test

#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/algorithms/distance.hpp>
#include <boost/geometry/algorithms/is_valid.hpp>
#include <boost/geometry/geometries/geometries.hpp>
#include <boost/geometry/strategies/strategies.hpp>

#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {
namespace {

namespace bg = boost::geometry;
using Point = bg::model::point<double, 2, bg::cs::cartesian>;
using Region = bg::model::multi_polygon<bg::model::polygon<Point, false>>;

Region region_of(const Reply& feature) {
    const Reply coordinates = feature["geometry"]["coordinates"];
    Region region;
    for (const Reply& rings :
         feature["geometry"]["type"].text() == "Polygon" ? std::vector{coordinates} : coordinates.items()) {
        auto& polygon = region.emplace_back();
        for (const Reply& points : rings.items()) {
            auto& ring = polygon.outer().empty() ? polygon.outer() : polygon.inners().emplace_back();
            for (const Reply& point : points.items()) ring.emplace_back(point[0].number(), point[1].number());
        }
    }
    return region;
}

bool holds(const Region& region, Coordinate place) { return bg::covered_by(Point{place.lon(), place.lat()}, region); }

std::string marks_within(const DrawnMap& map, const char* centre, const std::string& options, std::string marks) {
    const Region region = region_of(map.ask("isochrone", centre, options)["features"][0]);
    std::erase_if(marks, [&](char mark) { return !holds(region, map.places({&mark, 1}).front()); });
    return marks;
}

}  // namespace

TEST_CASE("an isochrone cuts a road where its limit falls, in every metric and either direction") {
    const DrawnMap map{{"a 1 2 3 4 5 6 7 b", {{"ab", "oneway=yes"}}}};
    CHECK(marks_within(map, "3", "metric=shortest&limits=250", "1234567") == "345");
    CHECK(marks_within(map, "3", "metric=shortest&limits=150,350", "1234567") == "34");
    CHECK(marks_within(map, "3", "metric=shortest&limits=350,150", "1234567") == "3456");
    CHECK(marks_within(map, "3", "metric=shortest&limits=150&reverse=true", "1234567") == "23");
    const Reply route = map.route("35");
    CHECK(marks_within(map, "3", "limits=" + std::to_string(route["duration"].number() * 1.2), "1234567") == "345");
    CHECK(marks_within(map, "3", "metric=cheapest&limits=" + std::to_string(route["price"]["total"].number() * 1.2),
                       "1234567") == "345");
    CHECK(map.ask("isochrone", "3")["code"].text() == "InvalidOptions");
}

TEST_CASE("an isochrone counts true seconds on a road that the profile shuns") {
    const DrawnMap map{{.picture = "a 1 2 3 4 5 6 7 b", .ways{{"ab", "highway=trunk"}}, .profile = "bike"}};
    const double seconds = map.route("35")["duration"].number();
    CHECK(map.route("35")["weight"].number() == near(2.5 * seconds, 0.1));
    CHECK(marks_within(map, "3", "limits=" + std::to_string(seconds * 1.2), "1234567") == "12345");
}

TEST_CASE("a lake is a hole, and a block of houses is none") {
    const auto holes = [](double metres_across, const std::string& picture = "a   b\n  x\nd   c") {
        const DrawnMap map{{.picture = picture, .ways{{"abcda", ""}}, .step = metres_across / 2}};
        const Region region = region_of(map.ask("isochrone", "a", "limits=3000")["features"][0]);
        REQUIRE(region.size() == 1);
        return region.front().inners().size();
    };
    CHECK(holes(600) == 1);
    CHECK(holes(260) == 0);
    CHECK(holes(210, "a" + std::string(40, ' ') + "b\n\nd" + std::string(40, ' ') + 'c') == 0);
}

TEST_CASE("a road that is reached too late is left out, but a scrap that is cut off counts as its neighbour") {
    const DrawnMap map{
        {.picture = "a                 b\n  x y     z       c", .ways{{"abcz", ""}, {"xy", ""}}, .step = 50}};
    CHECK(marks_within(map, "a", "metric=shortest&limits=400", "xyz") == "xy");
}

TEST_CASE("a one-way road over the map's edge is left out if it is reached too late, and is a scrap if never") {
    const bool leaves = GENERATE(false, true);
    const DrawnMap map{{.picture = "a                 b\n  x y     z       c",
                        .ways{{"abc", ""}, {leaves ? "czyx" : "xyzc", "oneway=yes"}},
                        .step = 50}};
    CHECK(marks_within(map, "a", "metric=shortest&limits=400", "y") == (leaves ? "" : "y"));
    CHECK(marks_within(map, "a", "metric=shortest&limits=400&reverse=true", "y") == (leaves ? "y" : ""));
}

TEST_CASE("several places give the area that is reached from any") {
    const DrawnMap map{{.picture = "a 1 2 3 4 5 6 7 b", .ways{{"ab", ""}}, .step = GENERATE(200.0, 20'000.0)}};
    const double step = metres_between(map.places("1")[0], map.places("2")[0]);
    const Reply reply = map.ask("isochrone", "26", "metric=shortest&limits=" + std::to_string(1.2 * step));
    CHECK(reply["waypoints"].items().size() == 2);
    CHECK(marks_within(map, "26", "metric=shortest&limits=" + std::to_string(1.2 * step), "a1234567b") == "123567");
    const Region near_each = region_of(map.ask("isochrone", "17", "metric=shortest&limits=50")["features"][0]);
    CHECK(near_each.size() == 2);
    CHECK(bg::is_valid(near_each));
    CHECK(!holds(near_each, Plane{map.places("1")[0]}.unproject({70, 0})));
}

TEST_CASE("isochrones nest, however near or far apart their limits are") {
    RandomTown town{GENERATE(3U, 4U), RandomTown::Kind::varied, 24};
    const TestMap map{{town.xml}};
    const std::vector<Reply> features =
        map.ask("isochrone", town.anywhere(2), "metric=shortest&limits=300,301,2000,3900,4200,9000")["features"]
            .items();
    for (std::size_t i = 1; i < features.size(); ++i) {
        CAPTURE(i);
        CHECK(bg::is_valid(region_of(features[i])));
        CHECK(bg::covered_by(region_of(features[i - 1]), region_of(features[i])));
    }
}

TEST_CASE("isochrones are valid polygons that agree with routes") {
    const auto seed = GENERATE(1U, 2U);
    const bool reverse = GENERATE(false, true);
    RandomTown town{seed, RandomTown::Kind::varied};
    const TestMap map{{town.xml}};
    const Coordinate centre = town.corners[40];
    const Reply reply = map.ask("isochrone", {centre},
                                std::string{"metric=shortest&limits=700&reverse="} + (reverse ? "true" : "false"));
    const Region region = region_of(reply["features"][0]);
    CHECK(bg::is_valid(region));

    int inside = 0;
    for (const Coordinate corner : town.corners) {
        const Reply found =
            map.ask("route", reverse ? std::vector{corner, centre} : std::vector{centre, corner}, "metric=shortest");
        if (!found.has("routes") || found["waypoints"][reverse ? 0 : 1]["distance"].number() > 1) continue;
        const double distance = found["routes"][0]["distance"].number();
        inside += static_cast<int>(distance < 700);
        CAPTURE(seed, reverse, distance);
        if (distance > 720) CHECK(!holds(region, corner));
        // Where the roads beyond a corner are closed, the outline passes through it.
        if (distance < 680 && found["routes"][0]["price"]["ferry"].number() == 0)
            CHECK(bg::distance(Point{corner.lon(), corner.lat()}, region) < 3e-5);
    }
    CHECK(inside > 5);
}

}  // namespace chemin::test

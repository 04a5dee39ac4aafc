#include <fmt/format.h>

#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {
namespace {

std::string matched(const DrawnMap& map, const char* marks, const std::string& options = {}) {
    const Reply reply = map.ask("match", marks, "overview=full&geometries=geojson&" + options);
    if (!reply.has("matchings")) return reply["code"].text();
    std::string paths;
    for (const Reply& matching : reply["matchings"].items()) paths += ' ' + map.marks_along(matching["geometry"]);
    return paths.substr(1);
}

/// One member of each tracepoint, or `-` for a point that is left out.
std::string traced(const DrawnMap& map, const char* marks, const std::string& member, const std::string& options = {}) {
    std::string values;
    for (const Reply& point : map.ask("match", marks, options)["tracepoints"].items())
        values += ' ' + (point.is_null() ? "-" : point[member].json());
    return values.substr(1);
}

/// A receiver that gives a fix each second.
struct Receiver {
    Dice dice{1};
    double noise = 0;
    std::vector<Coordinate> fixes{};

    void record(Coordinate place) {
        const double metres = noise * std::sqrt(-2 * std::log(dice.between(1e-9, 1)));
        const double angle = dice.between(0, 2 * std::numbers::pi);
        fixes.push_back(Plane{place}.unproject(Vector{std::cos(angle), std::sin(angle)} * metres));
    }

    void drive(const std::vector<Coordinate>& line, double metres_per_second) {
        double due = 0;
        for (std::size_t i = 1; i < line.size(); ++i) {
            const double length = metres_between(line[i - 1], line[i]);
            for (; due < length; due += metres_per_second) record(interpolate(line[i - 1], line[i], due / length));
            due -= length;
        }
        record(line.back());
    }

    Reply match_on(const TestMap& map) const {
        std::vector<std::size_t> times(fixes.size());
        std::iota(times.begin(), times.end(), 0);
        return map.ask("match", fixes, fmt::format("timestamps={}", fmt::join(times, ";")));
    }
};

}  // namespace

TEST_CASE("a trace stays on its road though one point lies nearer to another") {
    const DrawnMap map{
        {.picture = "a 1       3 b\n\n      2\nc           d", .ways{{"ab", ""}, {"acdb", ""}}, .step = 10}};
    CHECK(matched(map, "123", "radiuses=15;15;15") == "1?3");
    CHECK(map.ask("match", "123", "radiuses=15;15;15")["tracepoints"][1]["distance"].number() == near(20, 0.5));
    CHECK(matched(map, "123", "radiuses=1;1;1") == "1ac?db3");  // Unless the points are too accurate for that.
}

TEST_CASE("a trace obeys one-ways and restrictions") {
    const DrawnMap map{{.picture = "a 1 b c\n    2\n    d e",
                        .ways{{"ab", ""}, {"bd", ""}, {"bced", ""}},
                        .relations{{"from=ab via=b to=bd", "restriction=no_right_turn"}}}};
    CHECK(matched(map, "12") == "1bced2");
    const DrawnMap ring{{"a 1 2 b\nd     c", {{"abcda", "oneway=yes"}}}};
    CHECK(matched(ring, "12") == "12");
    CHECK(matched(ring, "21") == "2bcda1");
}

TEST_CASE("a ride against a one-way follows the trace, and is marked as off the legal roads") {
    const DrawnMap map{
        {.picture = "a 1   b       c   2 d\n\n      e       f",
         .ways{{"ab", "name=West"}, {"cb", "oneway=yes | name=Wrong"}, {"cd", "name=East"}, {"befc", ""}},
         .profile = "bike"}};
    Receiver receiver{.noise = 2};
    receiver.drive(map.places("12"), 5);
    const Reply reply = receiver.match_on(map);
    REQUIRE(reply["matchings"].items().size() == 1);
    CHECK(reply["matchings"][0]["distance"].number() == near(800, 25));
    CHECK(reply["matchings"][0]["off_road_distance"].number() == near(400, 40));
    CHECK(reply["tracepoints"][80].has("off_road"));
    CHECK_FALSE(reply["tracepoints"][10].has("off_road"));

    const Reply leg = map.ask("match", receiver.fixes,
                              fmt::format("steps=true&annotations=true&waypoints=0;{}",
                                          receiver.fixes.size() - 1))["matchings"][0]["legs"][0];
    std::string told;
    double metres = 0;
    for (const Reply& step : leg["steps"].items()) {
        told += step["maneuver"]["type"].text() + ' ' + step["name"].text() + ',';
        metres += step["distance"].number();
    }
    CHECK(told == "depart West,turn Wrong,turn East,arrive East,");
    CHECK(metres == near(leg["distance"].number(), 0.3));
    CHECK(leg["off_road_distance"].number() == near(400, 60));
}

TEST_CASE("a walk over open ground is followed, and a drift in a tunnel is not") {
    Drawing drawing{.picture = "a 1 b     c 2 d\n\n\n\n\n    e     f", .ways{{"abefcd", ""}}, .profile = "foot"};
    const DrawnMap park{drawing};
    Receiver walker{.noise = 2};
    walker.drive(park.places("12"), 1.4);
    const Reply walk = walker.match_on(park)["matchings"][0];
    CHECK(walk["distance"].number() == near(500, 25));
    CHECK(walk["off_road_distance"].number() == near(300, 40));

    const DrawnMap tunnel{{"a 1   3                   6   2 b\n            4       5", {{"ab", "tunnel=yes"}}}};
    Receiver driver;
    driver.drive(tunnel.places("134562"), 15);
    const Reply drive = driver.match_on(tunnel)["matchings"][0];
    CHECK(drive["distance"].number() == near(1400, 5));
    CHECK_FALSE(drive.has("off_road_distance"));
}

TEST_CASE("legs have their observed times, and long standstills are stops") {
    const DrawnMap map{{"a 1   2   3 b", {{"ab", ""}}}};
    const std::string times = "timestamps=5;45;100;245;265";
    const Reply reply = map.ask("match", "12223", times + "&waypoints=0;3;4");
    CHECK(reply["matchings"][0]["observed_duration"].number() == 260);
    CHECK(reply["matchings"][0]["legs"][1]["observed_duration"].number() == 20);
    CHECK(reply["tracepoints"][2]["timestamp"].number() == 100);
    REQUIRE(reply["stops"].items().size() == 1);
    CHECK(reply["stops"][0]["location"].place() == map.places("2").front());
    CHECK(reply["stops"][0]["duration"].number() == 200);
    CHECK_FALSE(map.ask("match", "12223", times + "&min_stop=201").has("stops"));
    CHECK_FALSE(map.ask("match", "131", "timestamps=0;60;120").has("stops"));
    CHECK_FALSE(map.ask("match", "123")["matchings"][0].has("observed_duration"));
}

TEST_CASE("a vehicle may stand, and turn round") {
    const DrawnMap slow{{.picture = "a 1   32    4 b", .ways{{"ab", ""}}, .step = 20}};
    CHECK(slow.ask("match", "1234")["matchings"][0]["distance"].number() == near(100, 1));
    const DrawnMap far{{"a 1 2 3 4 5 6 7 b", {{"ab", ""}}}};
    CHECK(far.ask("match", "1234321")["matchings"][0]["distance"].number() == near(600, 1));
}

TEST_CASE("a noisy receiver's drives through random towns come back whole, with legs that add up") {
    const double noise = GENERATE(5.0, 15.0, 25.0);
    RandomTown town{7, RandomTown::Kind::plain};
    const TestMap map{{town.xml}};
    int driven = 0;
    int right = 0;
    for (std::uint64_t drive = 0; drive < 12; ++drive) {
        const Reply reply = map.ask("route", town.anywhere(2), "overview=full&geometries=geojson");
        if (!reply.has("routes") || reply["routes"][0]["distance"].number() < 500) continue;
        std::vector<Coordinate> line;
        for (const Reply& point : reply["routes"][0]["geometry"]["coordinates"].items()) line.push_back(point.place());
        Receiver receiver{Dice{drive}, noise};
        receiver.drive(line, 7);
        const Reply matchings = receiver.match_on(map)["matchings"];
        REQUIRE(matchings.items().size() == 1);
        CHECK(matchings[0]["legs"].sum("distance") == near(matchings[0]["distance"].number(), 1e-6));
        CHECK(matchings[0]["legs"].items().size() > receiver.fixes.size() * 9 / 10);
        ++driven;
        right +=
            std::abs(matchings[0]["distance"].number() - reply["routes"][0]["distance"].number()) < 5 * noise ? 1 : 0;
    }
    CHECK(driven > 5);
    CHECK(right >= driven - 1);
}

TEST_CASE("a vehicle that waits at a crossroads drives no distance") {
    const DrawnMap map{{"    n\na   b   c\n    s", {{"abc", ""}, {"nbs", ""}}}};
    Receiver receiver{Dice{GENERATE(range(0U, 4U))}, GENERATE(4.0, 12.0)};
    receiver.drive(map.places("ab"), 8);
    for (int second = 0; second < 600; ++second) receiver.record(map.places("b")[0]);
    receiver.drive(map.places("bc"), 8);
    CHECK(receiver.match_on(map)["matchings"].sum("distance") == near(400, 3 * receiver.noise));
}

TEST_CASE("a fix that jumps to another street and back is left out") {
    const DrawnMap map{{"a   b   c\n\n    s", {{"abc", ""}, {"bs", ""}}}};
    Receiver receiver;
    receiver.drive(map.places("ac"), 10);
    receiver.fixes[20] = map.places("s")[0];
    const Reply reply = receiver.match_on(map);
    CHECK(reply["matchings"].sum("distance") == near(400, 1));
    CHECK(reply["tracepoints"][20].is_null());
}

TEST_CASE("a trace may pass through destination roads, and end on a ferry") {
    const DrawnMap zone{
        {"x 1 a   b 2 y\n\n\n    c   d", {{"xa", ""}, {"ab", "access=destination"}, {"by", ""}, {"acdb", ""}}}};
    CHECK(zone.path("12") == "1acdb2");
    CHECK(matched(zone, "12") == "1ab2");
    const DrawnMap sound{{"a b     1   c d", {{"ab", ""}, {"bc", "route=ferry | motorcar=yes"}, {"cd", ""}}}};
    CHECK(matched(sound, "a1") == "ab1");
}

TEST_CASE("outliers are left out, and breaks and pauses split a trace") {
    const DrawnMap map{{"a 1 2 3 4 b\n    9\nc 5 6 d", {{"ab", ""}, {"cd", ""}}}};
    CHECK(matched(map, "19253") == "123");
    CHECK(traced(map, "19253", "waypoint_index") == "0 - 1 - 2");
    CHECK(map.ask("match", "1256")["matchings"][0]["off_road_distance"].number() > 200);
    const DrawnMap islands{{.picture = "a 1 2 b\n\nc 5 6 d", .ways{{"ab", ""}, {"cd", ""}}, .step = 600}};
    CHECK(matched(islands, "1256") == "12 56");
    CHECK(traced(islands, "1256", "matchings_index") == "0 0 1 1");
    CHECK(matched(map, "1234", "timestamps=0;10;500;510") == "12 34");
    CHECK(matched(map, "1234", "timestamps=0;10;500;510&gaps=ignore") == "1234");
    CHECK(matched(map, "1234", "timestamps=0;10;5;20") == "InvalidValue");
    CHECK(matched(map, "99") == "NoMatch");
}

TEST_CASE("tidy and waypoints thin out the legs of a matching") {
    const DrawnMap map{{"a 1 2 3 b", {{"ab", ""}}}};
    const auto legs = [&](const char* options) {
        return map.ask("match", "1223", options)["matchings"][0]["legs"].items().size();
    };
    CHECK(legs("") == 3);
    CHECK(legs("tidy=true") == 2);
    CHECK(legs("waypoints=0;3") == 1);
    CHECK(traced(map, "1223", "waypoint_index", "tidy=true") == "0 1 - 2");
    CHECK(traced(map, "1223", "waypoint_index", "waypoints=0;3") == "0 null null 1");
}

}  // namespace chemin::test

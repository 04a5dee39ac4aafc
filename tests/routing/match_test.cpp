#include "tests/helpers/check.hpp"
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

TEST_CASE("a vehicle may stand, and turn round") {
    const DrawnMap slow{{.picture = "a 1   32    4 b", .ways{{"ab", ""}}, .step = 20}};
    CHECK(slow.ask("match", "1234")["matchings"][0]["distance"].number() == near(100, 1));
    const DrawnMap far{{"a 1 2 3 4 5 6 7 b", {{"ab", ""}}}};
    CHECK(far.ask("match", "1234321")["matchings"][0]["distance"].number() == near(600, 1));
}

TEST_CASE("outliers are left out, and breaks and pauses split a trace") {
    const DrawnMap map{{"a 1 2 3 4 b\n    9\nc 5 6 d", {{"ab", ""}, {"cd", ""}}}};
    CHECK(matched(map, "19253") == "123");
    CHECK(traced(map, "19253", "waypoint_index") == "0 - 1 - 2");
    CHECK(matched(map, "1256") == "12 56");
    CHECK(traced(map, "1256", "matchings_index") == "0 0 1 1");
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

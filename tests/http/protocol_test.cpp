#include <fmt/core.h>

#include "tests/helpers/check.hpp"
#include "tests/helpers/osm_text.hpp"

namespace chemin::test {

TEST_CASE("the bodies of OSRM's clients are understood") {
    const DrawnMap map{{"a 1 b 2 c", {{"abc", ""}}}};
    const auto post = [&](const std::string& service, const std::string& members) {
        const std::string line = map.route("12", "geometries=polyline6&overview=simplified")["geometry"].json();
        return map.send(
            "POST", '/' + service + "/v1/driving",
            fmt::format(R"json({{"coordinates": "polyline6({})", {}}})json", line.substr(1, line.size() - 2), members));
    };
    const std::string shared = R"("format": "json", "bearings": [[90, 20], null], "radiuses": ["unlimited", null],
        "hints": [null, "abc="], "approaches": [], "exclude": [], "generate_hints": false, "snapping": "default", )";
    const std::string of_routes = shared + R"("steps": true, "alternatives": false, "continue_straight": "default",
        "annotations": true, "overview": "false", "waypoints": [0, 1])";
    CHECK(post("route", of_routes)["routes"][0]["legs"][0]["annotation"].has("nodes"));
    CHECK(post("match",
               of_routes + R"(, "timestamps": [1424684612, 1424684636], "tidy": true)")["matchings"][0]["distance"]
              .number() == near(200, 1));
    const Reply table = post("table", shared + R"("annotations": true, "sources": [0], "destinations": [])");
    CHECK(table["distances"][0][1].number() == near(200, 1));
    CHECK(table.has("durations"));
    CHECK(!post("table", R"("annotations": false)").has("distances"));
    CHECK(post("route", R"("format": "flatbuffers")")["code"].text() == "NotImplemented");
    CHECK(post("route", R"("format": "xml")")["code"].text() == "InvalidValue");
}

TEST_CASE("overview=by_legs gives each leg its line") {
    const DrawnMap map{{"a b c d", {{"abcd", ""}}}};
    const Reply route = map.route("acd", "overview=by_legs&geometries=geojson");
    CHECK(!route.has("geometry"));
    CHECK(map.marks_along(route["legs"][0]["geometry"]) == "abc");
    CHECK(map.marks_along(route["legs"][1]["geometry"]) == "cd");
}

TEST_CASE("replies have the date of the oldest extract, if one has any") {
    const std::vector ends{Coordinate::degrees(0, 0), Coordinate::degrees(0.001, 0)};
    const std::string street = osm_node(1, ends[0]) + osm_node(2, ends[1]) + osm_way(1, {1, 2});
    const TestMap map{{"<osm timestamp='2025-02-01T00:00:00Z'>" + street + "</osm>", osm_file(street),
                       osm_file("<meta osm_base='2025-01-01T00:00:00Z'/>" + street)}};
    for (const char* service : {"route", "table", "trip", "match"})
        CHECK(map.ask(service, ends)["data_version"].text() == "2025-01-01T00:00:00Z");
    CHECK(!TestMap{{osm_file(street)}}.ask("route", ends).has("data_version"));
}

TEST_CASE("each step has a sentence in the language that is asked for") {
    const DrawnMap map{{"  n\na b c", {{"abc", "name=Rua {modifier} | ref=N1"}, {"bn", "name=Тверская улица"}}}};
    const auto sentence = [&](const std::string& language, std::size_t step) {
        return map.route("an", "steps=true&language=" + language)["legs"][0]["steps"][step]["maneuver"]["instruction"]
            .text();
    };
    CHECK(sentence("en", 0) == "Head east on Rua {modifier} (N1)");
    CHECK(sentence("en-GB", 1) == "Turn left onto Тверская улица");
    CHECK(sentence("ru", 1) == "Поверните налево на Тверскую улицу");
    CHECK(sentence("pt", 1) == sentence("pt-PT", 1));
    CHECK(sentence("PT_br", 0) == sentence("pt-BR", 0));
    CHECK(sentence("pt", 0) != sentence("pt-BR", 0));
    CHECK(!map.route("an", "steps=true")["legs"][0]["steps"][0]["maneuver"].has("instruction"));
    CHECK_THAT(map.ask("route", "an", "language=tlh")["message"].text(),
               Contains("language must be one of ar, ca") && Contains("'tlh'"));
}

}  // namespace chemin::test

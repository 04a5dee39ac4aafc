#include "tests/helpers/check.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {
namespace {

/// The short way from `a` to `d` passes through an area with these tags.
Drawing round_an_area(const std::string& tags) {
    return {.picture = R"(
       A         B
 a   b   x     y   c   d
       D         C
     e             f
)",
            .ways{{"ab", ""},
                  {"bx", ""},
                  {"xy", ""},
                  {"yc", ""},
                  {"cd", ""},
                  {"befc", ""},
                  {"ABCDA", "untagged=yes | " + tags}}};
}

void check_exclusion(const DrawnMap& map, const std::string& word) {
    CHECK(map.path("ad") == "abxycd");
    const double round = map.route("abefcd", "metric=shortest")["distance"].number();
    for (const char* algorithm : {"auto", "dijkstra", "alt", "cch"}) {
        CAPTURE(algorithm);
        const std::string options = "exclude=" + word + "&algorithm=" + algorithm;
        CHECK(map.path("ad", options) == "abefcd");
        CHECK(map.ask("table", "ad", options + "&annotations=distance")["distances"][1][0].number() ==
              near(round, 0.2));
    }
}

}  // namespace

TEST_CASE("a route names the low-emission zones that it enters, and can keep out of them") {
    const DrawnMap map{round_an_area("boundary=low_emission_zone | name=Umweltzone")};
    check_exclusion(map, "low_emission_zone");
    CHECK(map.route("ad")["low_emission_zones"].json() == R"(["Umweltzone"])");
    CHECK(!map.route("ad", "exclude=low_emission_zone").has("low_emission_zones"));
}

TEST_CASE("a zone counts although its outline crosses itself") {
    Drawing drawing = round_an_area("area=yes");
    drawing.picture.replace(0, 1, "               F     E\n");
    drawing.ways.back() = {"ABE", "untagged=yes"};
    drawing.ways.emplace_back("ADCFE", "untagged=yes");
    drawing.relations = {{"outer=ABE outer=ADCFE", "type=boundary | boundary=low_emission_zone"}};
    check_exclusion(DrawnMap{drawing}, "low_emission_zone");
}

TEST_CASE("a route names the countries that it enters, and can keep out of one") {
    // From Belgium to Germany, through Luxembourg or round it through France.
    const DrawnMap map{{.picture = "a   b   x     y   c   d\n\n\n\n    e             f",
                        .ways{{"ab", ""}, {"bx", ""}, {"xy", ""}, {"yc", ""}, {"cd", ""}, {"befc", ""}},
                        .step = 8000,
                        .origin = Coordinate::degrees(5.5, 49.66)}};
    check_exclusion(map, "toll,country:lu");
    CHECK(map.route("ad")["countries"].json() == R"(["BE","LU","DE"])");
    CHECK_THAT(map.route("ad", "exclude=country:LU")["countries"].json(), !Contains("LU"));
    CHECK(map.path("ad", "exclude=country:CH") == "abxycd");
    CHECK(map.path("ad", "exclude=country:Schweiz") == "InvalidValue");
}

TEST_CASE("without fail_fast, a place without a road gets nulls in a table") {
    const DrawnMap map{{"a b", {{"ab", ""}}}};
    const std::vector places{map.places("a")[0], Coordinate{}, map.places("b")[0]};
    CHECK(map.ask("table", places)["code"].text() == "NoSegment");
    const Reply table = map.ask("table", places, "fail_fast=false&sources=0;1");
    CHECK(table["durations"][0][1].is_null());
    CHECK(table["durations"][0][2].number() == map.route("ab")["duration"].number());
    CHECK(table["durations"][1].json() == "[null,null,null]");
    CHECK(table["sources_without_road"].json() == "[1]");
    CHECK(table["destinations_without_road"].json() == "[1]");
    CHECK(table["destinations"].items().size() == 3);
}

}  // namespace chemin::test

#include <fmt/core.h>

#include "engine/engine.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/decoded_tile.hpp"
#include "tests/helpers/osm_text.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

constexpr const char* kCoast = "natural=coastline | untagged=yes";

constexpr const char* kIsland = R"(
    1
       d-----------c
       |           |
       |  x--2--y  |   3
       e           |
       f   4       |
       a-----------b
           5)";

/// Those of the marks that lie under water, which must be the same from near and far.
std::string wet_marks(const DrawnMap& map, std::string_view marks) {
    const auto at_zoom = [&](int zoom) {
        std::string wet;
        for (const char mark : marks) {
            if (!DecodedTile{map.engine(), zoom, map.places({&mark, 1})[0]}.cover("water").empty()) wet += mark;
        }
        return wet;
    };
    for (const int zoom : {11, 13, 18, 22}) CHECK(at_zoom(zoom) == at_zoom(15));
    return at_zoom(15);
}

}  // namespace

TEST_CASE("the sea surrounds an island, and covers the rest of the world") {
    const DrawnMap map{{kIsland, {{"xy", ""}, {"cdefa", kCoast}, {"abc", kCoast}}}};
    CHECK(wet_marks(map, "12345") == "135");
    for (const int zoom : {0, 5, 15})
        CHECK(DecodedTile{map.engine(), zoom, Coordinate::degrees(-120, -60)}.cover("water") == "sea");
    CHECK(DecodedTile{map.engine(), 20, map.places("4")[0]}.layer("water").empty());
}

TEST_CASE("an open coast has the sea on its right, unless the roads are there") {
    const std::string picture = R"(
              a
    w       1 |     2   y
    |          b        |
    x       3 |     4   z
              c)";
    CHECK(wet_marks(DrawnMap{{picture, {{"yz", ""}, {"abc", kCoast}, {"yw", "route=ferry"}}}}, "1234") == "13");
    CHECK(wet_marks(DrawnMap{{picture, {{"wx", ""}, {"cba", kCoast}}}}, "1234") == "24");
    CHECK(wet_marks(DrawnMap{{picture, {{"wx", ""}, {"yz", ""}, {"abc", kCoast}}}}, "1234").empty());
}

TEST_CASE("a broken coast is mended where that is safe, and otherwise makes no sea") {
    const auto wet_with = [](std::initializer_list<std::string> coast) {
        Drawing drawing{kIsland, {{"xy", ""}}};
        for (const std::string& nodes : coast) drawing.ways.emplace_back(nodes, kCoast);
        return wet_marks(DrawnMap{drawing}, "12345");
    };
    CHECK(wet_with({"fabcde"}) == "135");        // A way is missing.
    CHECK(wet_with({"abcdeQfa"}) == "135");      // A node is missing.
    CHECK(wet_with({"fabcde", "fe"}) == "135");  // One way runs backwards.
    CHECK(wet_with({"afedcba"}).empty());        // All of it does.
    CHECK(wet_with({"abc", "afedc"}).empty());   // Half of it does.
}

TEST_CASE("a long ragged coast is right in every tile") {
    constexpr int kCorners = 3000;
    const Plane plane{Coordinate::degrees(8, 48)};
    const auto radius_at = [](double angle) { return 5000 + 1500 * std::sin(7 * angle) + 300 * std::sin(90 * angle); };
    const auto place_at = [&](double angle, double radius) {
        return plane.unproject(Vector{std::cos(angle), std::sin(angle)} * radius);
    };
    std::string elements = osm_node(9001, place_at(0, 0)) + osm_node(9002, place_at(0, 100)) + osm_way(1, {9001, 9002});
    std::vector<long> ring;
    for (int i = 0; i < kCorners; ++i) {
        const double angle = 2 * std::numbers::pi * i / kCorners;
        elements += osm_node(ring.emplace_back(i + 1), place_at(angle, radius_at(angle)));
    }
    ring.push_back(1);
    const TestMap map{{osm_file(elements + osm_way(2, ring, kCoast))}};
    for (int i = 0; i < 200; ++i) {
        const double angle = 0.37 * i;
        const double off_shore = (i % 2 == 0 ? 1 : -1) * (150.0 + 10 * i);
        const DecodedTile tile{map.engine(), 11 + i % 7, place_at(angle, radius_at(angle) + off_shore)};
        REQUIRE(tile.cover("water") == (off_shore > 0 ? "sea" : ""));
    }
}

TEST_CASE("a lake keeps its island dry") {
    const std::string picture = R"(
    a-----------------b
    |  1  e-----f     |   3   x
    |     |  2  |     |       |
    |     h-----g     |       y
    d-----------------c)";
    const std::string shore = GENERATE("untagged=yes", "untagged=yes | natural=water");
    const DrawnMap map{{picture,
                        {{"xy", ""}, {"abcda", shore}, {"efghe", "untagged=yes | natural=wood"}},
                        {},
                        {{"outer=abcda inner=efghe", "type=multipolygon | natural=water | name=Mere"}}}};
    CHECK(wet_marks(map, "123") == "1");
    const DecodedTile tile{map.engine(), 14, map.places("2")[0]};
    CHECK(tile.values("water", "name") == "Mere");
    CHECK(tile.cover("parks") == "wood");
    CHECK(DecodedTile{map.engine(), 7, map.places("2")[0]}.layer("parks").empty());
}

TEST_CASE("rivers, railways and places appear as the map comes nearer") {
    const DrawnMap map{
        {.picture = "a b\nc d\ne f",
         .ways{{"ab", ""},
               {"cd", "untagged=yes | waterway=canal | name=Cut"},
               {"ef", "untagged=yes | waterway=stream"},
               {"ac", "untagged=yes | railway=rail"},
               {"ce", "untagged=yes | railway=rail | service=siding"},
               {"bd", "untagged=yes | railway=light_rail"},
               {"df", "untagged=yes | railway=subway | tunnel=yes"}},
         .nodes{{'c', "place=town | name=Ash"}, {'d', "place=hamlet | name=Elm"}, {'e', "shop=toys | name=Yew"}}}};
    const auto shown = [&](int zoom) {
        const DecodedTile tile{map.engine(), zoom, map.places("c")[0]};
        return fmt::format("{}; {}; {}", tile.values("water", "kind"), tile.values("railways", "kind"),
                           tile.values("places", "kind"));
    };
    CHECK(shown(7) == "; ; ");
    CHECK(shown(10) == "river; rail; town");
    CHECK(shown(13) == "river,stream; rail,tram; hamlet,town");
    CHECK(shown(14) == "river,stream; rail,rail,tram; hamlet,town");
    const auto places = DecodedTile{map.engine(), 13, map.places("c")[0]}.layer("places");
    const auto rank_of = [](const DecodedTile::Feature& place) { return std::stoi(place.properties.at("rank")); };
    CHECK(std::ranges::min(places, {}, rank_of).properties.at("name") == "Ash");
}

TEST_CASE("--no-background leaves only the roads in a tile") {
    const Scratch scratch;
    const std::string input = CHEMIN_SOURCE_DIR "/data/demo-town.osm";
    REQUIRE(run({"import", input, "-o", scratch.path("with")}).status == 0);
    REQUIRE(run({"import", input, "-o", scratch.path("without"), "--no-background"}).status == 0);
    const DecodedTile with{Engine{Snapshot::open(scratch.path("with"), true)}, 10, Coordinate::degrees(-20, 45)};
    const DecodedTile without{Engine{Snapshot::open(scratch.path("without"), true)}, 10, Coordinate::degrees(-20, 45)};
    for (const char* layer : {"water", "parks", "railways", "places"}) {
        CHECK(!with.layer(layer).empty());
        CHECK(without.layer(layer).empty());
    }
    CHECK(without.values("roads", "class") == with.values("roads", "class"));
    CHECK_THAT(run({"info", scratch.path("without"), "--json"}).out, Contains(R"("background":false)"));
}

}  // namespace chemin::test

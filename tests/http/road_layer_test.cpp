#include "tests/helpers/check.hpp"
#include "tests/helpers/decoded_tile.hpp"

namespace chemin::test {

TEST_CASE("main roads carry their numbers and names from far out, on long lines") {
    const DrawnMap map{{R"(
        e   f
        |   |
    a---b---c---d
        |   |
        g   h)",
                        {{"ab", "highway=primary | ref=N 1 | name=High Road"},
                         {"dcb", "highway=primary | ref=N 1 | name=High Road"},
                         {"ebg", "highway=secondary | ref=R 2"},
                         {"fch", "name=Back Lane | ref=L 3"}}}};
    const auto tile = [&](int zoom) { return DecodedTile{map.engine(), zoom, map.places("b")[0]}; };
    CHECK(tile(10).values("roads", "ref") == "N 1");
    CHECK(tile(11).values("roads", "ref") == "N 1,R 2");
    CHECK(tile(11).values("roads", "name").empty());
    CHECK(tile(12).values("roads", "name") == "High Road");
    CHECK(tile(13).values("roads", "name") == "Back Lane,High Road");
    for (const DecodedTile::Feature& road : tile(10).layer("roads")) CHECK(road.parts.size() == 1);
}

TEST_CASE("one-ways are joined only in their direction of travel") {
    const DrawnMap map{{"a---b---c---d\n    e   f", {{"abc", "oneway=yes"}, {"dc", "oneway=yes"}, {"befc", ""}}}};
    std::vector<double> eastwards;
    for (const DecodedTile::Feature& road : DecodedTile{map.engine(), 13, map.places("b")[0]}.layer("roads")) {
        if (road.properties.contains("oneway")) eastwards.push_back(road.parts[0].back().x - road.parts[0].front().x);
    }
    std::ranges::sort(eastwards);
    REQUIRE(eastwards.size() == 2);
    CHECK(eastwards[1] == near(-2 * eastwards[0], 3));
}

}  // namespace chemin::test

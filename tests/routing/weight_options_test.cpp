#include "tests/helpers/check.hpp"

namespace chemin::test {
namespace {

/// A direct road, and a detour.
Drawing two_ways(const std::string& direct, const std::string& middle = {}) {
    return {
        .picture = "a   m   b\nc       d", .ways{{"amb", direct}, {"acdb", ""}}, .nodes{{'m', middle}}, .step = 1000};
}

}  // namespace

TEST_CASE("a price is fuel, tolls, ferries and time") {
    const DrawnMap map{
        {.picture = "a b c d",
         .ways{{"ab", "highway=trunk | toll=yes"}, {"bc", "route=ferry | motorcar=yes | duration=00:30"}, {"cd", ""}},
         .step = 10'000}};
    const Reply price =
        map.route("ac", "fuel_price=2&consumption=5&toll_price=0.1&ferry_price=0.5&hour_price=36")["price"];
    CHECK(price["fuel"].number() == near(1, 0.001));
    CHECK(price["toll"].number() == near(1, 0.001));
    CHECK(price["ferry"].number() == near(5, 0.001));
    CHECK(price["time"].number() == near((450 + 300 + 1800) * 0.01, 0.01));
    CHECK(price["total"].number() == near(32.5, 0.01));
    CHECK(price["currency"].text() == "EUR");
    // The trunk road's 80 km/h is where the fuel curve is 1. At the 25 km/h of a street it is 1.45.
    CHECK(map.route("cd", "fuel_price=2&consumption=5")["price"]["fuel"].number() == near(1.45, 0.001));
}

TEST_CASE("the cheapest route follows the request's prices") {
    const DrawnMap map{two_ways("highway=trunk | toll=yes")};
    CHECK(map.path("ab", "metric=cheapest") == "amb");
    CHECK(map.path("ab", "metric=cheapest&toll_price=1") == "acdb");
    CHECK(map.path("ab", "metric=cheapest&toll_price=1&hour_price=60") == "amb");
    CHECK(map.route("ab", "metric=cheapest")["weight_name"].text() == "price");
    CHECK(map.path("ab", "metric=cheapest&toll_price=1&algorithm=ch") == "InvalidOptions");
}

TEST_CASE("a booth's charge replaces the price per kilometre") {
    const DrawnMap map{two_ways("toll=yes", "barrier=toll_booth | charge=2.50 EUR")};
    CHECK(map.route("ab")["price"]["toll"].number() == 2.5);
    CHECK(map.route("am")["price"]["toll"].number() == 0);
    CHECK(map.path("ab", "metric=cheapest") == "acdb");
    const DrawnMap abroad{two_ways("toll=yes", "barrier=toll_booth | charge=2.50 CHF")};
    CHECK(abroad.route("ab")["price"]["toll"].number() == near(4 * 0.09, 0.001));
}

TEST_CASE("a vehicle that pays nothing takes the fastest of the cheapest") {
    Drawing drawing = two_ways("surface=sand");
    drawing.profile = "bike";
    CHECK(DrawnMap{drawing}.path("ab", "metric=cheapest") == "acdb");
}

TEST_CASE("each kind of road can be excluded") {
    const auto [kind, tags] = GENERATE(table<std::string, std::string>({{"toll", "toll=yes"},
                                                                        {"motorway", "highway=motorway"},
                                                                        {"ferry", "route=ferry | motorcar=yes"},
                                                                        {"unpaved", "surface=gravel"},
                                                                        {"tunnel", "tunnel=yes"}}));
    const DrawnMap map{two_ways(tags)};
    CHECK(map.path("ab", "metric=shortest") == "amb");
    for (const std::string excluded : {"toll", "motorway", "ferry", "unpaved", "tunnel"}) {
        CAPTURE(kind, excluded);
        CHECK(map.path("ab", "metric=shortest&exclude=" + excluded) == (excluded == kind ? "acdb" : "amb"));
    }
}

TEST_CASE("a route stays out of a polygon, though it holds no node") {
    const DrawnMap map{{"  1\na   b\n 2 3\nc   d", {{"ab", ""}, {"acdb", ""}}}};
    CHECK(map.path("ab", "avoid=" + spell(map.places("123"), ',')) == "acdb");
    CHECK(map.path("ab", "avoid=8,48,9,48") == "InvalidValue");
    CHECK(map.path("ab", "avoid=20,20,21,20,21,21") == "ab");
    CHECK_THAT(map.ask("route", "ab", "avoid=47,7,49,7,48,9")["message"].text(), Contains("swapped"));
}

TEST_CASE("a larger vehicle goes round limits on ways and on nodes") {
    for (const Drawing& drawing :
         {two_ways("maxheight=2.5"), two_ways("", "barrier=height_restrictor | maxheight=2.5")}) {
        const DrawnMap map{drawing};
        CHECK(map.path("ab", "height=2.5") == "amb");
        CHECK(map.path("ab", "height=2.6") == "acdb");
        CHECK_THAT(map.ask("route", "ab", "height=1")["message"].text(), Contains("below the 1.5 of profile car"));
    }
    for (const std::string dimension : {"width", "length", "weight"}) {
        CAPTURE(dimension);
        const DrawnMap map{two_ways("max" + dimension + "=5")};
        CHECK(map.path("ab", dimension + "=5") == "amb");
        CHECK(map.path("ab", dimension + "=5.5") == "acdb");
    }
}

TEST_CASE("no fallback gets round a request's options") {
    const DrawnMap map{{"a b c d", {{"ab", ""}, {"bc", "toll=yes"}, {"cd", ""}}}};
    CHECK(map.path("ad") == "abcd");
    CHECK(map.path("ad", "exclude=toll") == "NoRoute");
}

}  // namespace chemin::test

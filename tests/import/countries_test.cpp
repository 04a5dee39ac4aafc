#include "import/countries/borders.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/osm_text.hpp"
#include "tests/helpers/passage.hpp"

namespace chemin::test {
namespace {

const Coordinate kDenmark = Coordinate::degrees(9.5, 56.1);
const Coordinate kGermany = Coordinate::degrees(8, 48);
const Coordinate kNorway = Coordinate::degrees(10.7, 60.5);
const Coordinate kOpenSea = Coordinate::degrees(-30, 45);

}  // namespace

TEST_CASE("a place has the laws of its country or territory") {
    const auto [lon, lat, code, drives_on_left] = GENERATE(table<double, double, std::string, bool>({
        {14.51, 35.9, "mt", true},
        {114.17, 22.32, "hk", true},
        {114.06, 22.55, "cn", false},
        {-0.12, 51.5, "gb", true},
        {-5.35, 36.14, "gi", false},
        {2.35, 48.85, "fr", false},
        {-15.43, 28.1, "es", false},
        {-157.85, 21.3, "us", false},
        {178.44, -18.14, "fj", true},
        {-30, 45, "", false},
    }));
    CAPTURE(lon, lat);
    const Country& country = CountryFinder{}.country_at(Coordinate::degrees(lon, lat));
    CHECK(country.code == code);
    CHECK(country.drives_on_left == drives_on_left);
}

TEST_CASE("each road of an extract that spans two countries has its own driving side") {
    std::string elements;
    long id = 0;
    const auto add_junction = [&](Coordinate middle) {
        std::vector<Coordinate> arms;
        const long centre = ++id;
        elements += osm_node(centre, middle);
        for (const Vector arm : {Vector{0, -100}, {-100, 0}, {100, 0}}) {
            ++id;
            elements += osm_node(id, arms.emplace_back(Plane{middle}.unproject(arm))) + osm_way(id, {centre, id});
        }
        return arms;
    };
    const std::vector dover = add_junction(Coordinate::degrees(1.3, 51.13));
    const std::vector calais = add_junction(Coordinate::degrees(1.86, 50.95));
    const TestMap map{{osm_file(elements)}};
    for (const auto& [arms, side, left_less_right] : {std::tuple{dover, "left", -3}, {calais, "right", 3}}) {
        const Reply left = map.ask("route", {arms[0], arms[1]}, "steps=true&radiuses=1;1")["routes"][0];
        const Reply right = map.ask("route", {arms[0], arms[2]}, "radiuses=1;1")["routes"][0];
        CHECK(left["legs"][0]["steps"][0]["driving_side"].text() == side);
        CHECK(left["duration"].number() - right["duration"].number() == near(left_less_right, 0.11));
    }
}

TEST_CASE("a road without a mapped limit has its country's") {
    const auto km_per_hour = [](Coordinate origin, const std::string& tags) {
        const Reply route =
            DrawnMap{{.picture = "a b", .ways{{"ab", tags}}, .step = 1000, .origin = origin}}.route("ab");
        return route["distance"].number() / route["duration"].number() * 3.6;
    };
    CHECK(km_per_hour(kOpenSea, "highway=motorway") == near(100, 0.3));
    CHECK(km_per_hour(kNorway, "highway=motorway") == near(100 * 110 / 120.0, 0.3));
    CHECK(km_per_hour(kGermany, "highway=motorway") > 115);
    CHECK(km_per_hour(kNorway, "highway=motorway | maxspeed=100") == near(85, 0.3));
    CHECK(km_per_hour(kGermany, "highway=motorway | maxspeed=100") == near(85, 0.3));
}

TEST_CASE("access that no tag decides is the country's") {
    const auto use = [](const char* profile, Coordinate origin, const char* tags) {
        return Passage{.profile = profile, .way = tags, .origin = origin}.use();
    };
    CHECK(use("bike", kGermany, "highway=trunk") == "both");
    CHECK(use("bike", kDenmark, "highway=trunk") == "neither");
    CHECK(use("bike", kDenmark, "highway=trunk_link") == "neither");
    CHECK(use("bike", kDenmark, "highway=trunk | bicycle=yes") == "both");
    CHECK(use("foot", kGermany, "highway=cycleway") == "neither");
    CHECK(use("foot", kNorway, "highway=cycleway") == "both");
    CHECK(use("bike", kGermany, "highway=bridleway") == "neither");
    CHECK(use("bike", Coordinate::degrees(-1.5, 52.5), "highway=bridleway") == "both");
}

}  // namespace chemin::test

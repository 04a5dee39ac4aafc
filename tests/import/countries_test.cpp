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

TEST_CASE("a vehicle keeps to the lowest limit that binds it") {
    const Coordinate spain = Coordinate::degrees(-3.7, 40.4);
    const Coordinate serbia = Coordinate::degrees(20.9, 44);
    const auto [profile, origin, tags, time,
                limit] = GENERATE_COPY(table<const char*, Coordinate, const char*, const char*, double>({
        {"car", kOpenSea, "maxspeed:type=sign | zone:maxspeed=DE:30", "12:00", 30},
        {"car", kOpenSea, "maxspeed=KR:rural", "12:00", 60},
        {"car", kOpenSea, "maxspeed=GB:zone20", "12:00", 32.2},
        {"car", spain, "maxspeed=ES:urban", "12:00", 30},
        {"car", spain, "maxspeed=ES:urban | oneway=yes | lanes=2", "12:00", 50},
        {"car", serbia, "maxspeed=RS:motorway", "12:00", 120},
        {"car", kOpenSea, "maxspeed=100 | maxspeed:conditional=40 @ (weight>7.5)", "12:00", 100},
        {"truck", kGermany, "maxspeed=100", "12:00", 60},
        {"truck", kGermany, "maxspeed=100 | maxspeed:hgv=80", "12:00", 80},
        {"truck", kGermany, "maxspeed=50 | maxspeed:conditional=100 @ (22:00-06:00)", "23:00", 60},
        {"truck", kOpenSea, "maxspeed=120 | maxspeed:hgv=60 | maxspeed:conditional=100 @ (22:00-06:00)", "23:00", 60},
        {"truck", kOpenSea, "maxspeed=120 | maxspeed:hgv=60 | maxspeed:conditional=30 @ (22:00-06:00)", "23:00", 30},
        {"truck", kOpenSea, "maxspeed=120 | maxspeed:hgv:conditional=40 @ (weight>7.5)", "12:00", 40},
        {"truck", kOpenSea, "maxspeed=90 | maxspeed:hgv:conditional=40 @ (weight>26)", "12:00", 90},
        {"truck", kOpenSea, "maxspeed=90 | maxspeed:conditional=40 @ (weight>7.5 AND 22:00-06:00)", "23:00", 40},
        {"truck", kOpenSea, "maxspeed=90 | maxspeed:conditional=40 @ (weight>7.5 AND 22:00-06:00)", "12:00", 90},
        {"truck", kOpenSea,
         "maxspeed=90 | maxspeed:hgv:conditional=70 @ (20:00-24:00) | maxspeed:conditional=30 @ (22:00-06:00)", "23:00",
         30},
    }));
    CAPTURE(profile, tags, time);
    const DrawnMap map{{.picture = "a b",
                        .ways{{"ab", std::string{"highway=primary | "} + tags}},
                        .profile = profile,
                        .overrides{"share_of_limit=1", "highways.primary.top_speed=200"},
                        .step = 1000,
                        .origin = origin}};
    CHECK(3600 / map.route("ab", std::string{"depart_at=2026-05-06T"} + time)["duration"].number() == near(limit, 0.3));
}

}  // namespace chemin::test

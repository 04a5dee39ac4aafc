#include <functional>

#include "routing/climb.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/run.hpp"
#include "tests/helpers/scratch.hpp"

namespace chemin::test {
namespace {

/// Metres above the sea, by the metres east of `kOrigin`.
using Ground = std::function<double(double)>;

constexpr double kVoid = -32768;
const Coordinate kOrigin = Coordinate::degrees(8.01, 48.5);

double east_of_origin(double lon) { return Plane{kOrigin}.project(Coordinate::degrees(lon, kOrigin.lat())).x; }

std::string hgt_tile(const Ground& ground) {
    constexpr int kSide = 1201;
    std::string row;
    for (int column = 0; column < kSide; ++column) {
        const auto height = static_cast<std::uint16_t>(std::lrint(ground(east_of_origin(8 + column / (kSide - 1.0)))));
        row += {static_cast<char>(height >> 8), static_cast<char>(height & 0xff)};
    }
    std::string tile;
    for (int i = 0; i < kSide; ++i) tile += row;
    return tile;
}

/// Two kilometres from west to east, with a node every 100 m.
Drawing road_over(const std::string& raster, const std::string& profile, const std::string& middle_tags = "") {
    return {.picture = "a b c d e f g h i j1k l m n o p q r s t u",
            .ways{{"abcdef", ""}, {"fghijklmnop", middle_tags}, {"pqrstu", ""}},
            .profile = profile,
            .origin = kOrigin,
            .extras{.elevation{raster}}};
}

double slope(double east) { return 500 + 0.06 * std::min(east, 9000.0); }

}  // namespace

TEST_CASE("a slope slows a bicycle and a walker, and takes a car's fuel") {
    const Scratch scratch;
    const std::string tile = scratch.write("N48E008.hgt", hgt_tile(slope));
    const DrawnMap bike{road_over(tile, "bike")};
    const Reply up = bike.route("au", "annotations=elevation,nodes");
    CHECK(up["ascent"].number() == near(120, 2));
    CHECK(up["descent"].number() == 0);
    CHECK(bike.route("ua")["descent"].number() == up["ascent"].number());
    CHECK(bike.route("a1u")["ascent"].number() == up["ascent"].number());
    CHECK(up["duration"].number() > 3 * bike.route("ua")["duration"].number());
    const Reply annotation = up["legs"][0]["annotation"];
    CHECK(annotation["elevation"].items().size() == annotation["nodes"].items().size());
    CHECK(annotation["elevation"][10].number() == near(560, 1));

    const DrawnMap foot{road_over(tile, "foot")};
    CHECK(foot.route("au")["duration"].number() > 1.3 * foot.route("ua")["duration"].number());
    const DrawnMap car{road_over(tile, "car")};
    CHECK(car.route("au")["duration"].number() == car.route("ua")["duration"].number());
    CHECK(car.route("au")["price"]["fuel"].number() > 2 * car.route("ua")["price"]["fuel"].number());
    CHECK(car.route("ua", "metric=cheapest&fuel_price=3")["weight"].number() > 0);
}

TEST_CASE("noise and voids make no ascent") {
    Dice dice{1};
    const Scratch scratch;
    scratch.write("N48E008.hgt", hgt_tile([&](double east) {
                      return std::abs(east - 700) < 150 ? kVoid : 300 + dice.between(-4, 4);
                  }));
    const Reply route = DrawnMap{road_over(scratch.path(""), "bike")}.route("au", "annotations=elevation");
    CHECK(route["ascent"].number() < 4);
    CHECK(route["legs"][0]["annotation"]["elevation"][7].number() == near(300, 4));
}

TEST_CASE("bridges and tunnels run straight between their ends") {
    const auto [tags, depth] = GENERATE(table<const char*, double>({{"bridge=yes", -0.3}, {"tunnel=yes", 0.3}}));
    const Scratch scratch;
    const std::string tile = scratch.write("N48E008.hgt", hgt_tile([depth = depth](double east) {
                                               return 500 + depth * std::max(400 - std::abs(east - 1000), 0.0);
                                           }));
    CHECK(DrawnMap{road_over(tile, "car", tags)}.route("au")["ascent"].number() < 1);
    CHECK(DrawnMap{road_over(tile, "car")}.route("au")["ascent"].number() > 80);
}

TEST_CASE("a hill between two nodes is climbed, from either side and from any point") {
    const Scratch scratch;
    const std::string tile = scratch.write(
        "N48E008.hgt", hgt_tile([](double east) { return 500 + 0.1 * std::max(600 - std::abs(east - 800), 0.0); }));
    Drawing drawing = road_over(tile, "bike");
    const DrawnMap dense{drawing};
    drawing.ways = {{"au", ""}};
    const DrawnMap sparse{drawing};
    for (const char* ends : {"au", "ua", "a1", "1u", "a1u"}) {
        CAPTURE(ends);
        const Reply route = sparse.route(ends, "annotations=elevation,nodes");
        CHECK(route["ascent"].number() == near(dense.route(ends)["ascent"].number(), 2));
        CHECK(route["descent"].number() == near(dense.route(ends)["descent"].number(), 2));
        CHECK(route["legs"][0]["annotation"]["elevation"].items().size() == 2);
    }
    CHECK(sparse.route("au")["ascent"].number() == near(55, 3));
    CHECK(sparse.route("au")["duration"].number() == Approx(dense.route("au")["duration"].number()).epsilon(0.05));
}

TEST_CASE("a tunnel or a bridge that the extract cuts off stays level") {
    const auto [tags, rise] = GENERATE(table<const char*, double>({{"bridge=yes", -0.3}, {"tunnel=yes", 0.5}}));
    const Scratch scratch;
    const auto ground = [rise = rise](double east) { return 1000 + rise * std::clamp(east - 700, 0.0, 2000.0); };
    Drawing drawing = road_over(scratch.write("N48E008.hgt", hgt_tile(ground)), "car", tags);
    drawing.ways.pop_back();
    const Reply route = DrawnMap{drawing}.route("ap");
    CHECK(route["ascent"].number() + route["descent"].number() < 1);
}

TEST_CASE("roads without heights are flat, and counted") {
    const Scratch scratch;
    const DrawnMap map{road_over(scratch.write("N10E010.hgt", hgt_tile(slope)), "bike")};
    CHECK_THAT(map.summary(), Contains("without heights"));
    CHECK(map.route("au")["duration"].number() == map.route("ua")["duration"].number());
    const DrawnMap plain{{"a b", {{"ab", ""}}}};
    CHECK(!plain.route("ab").has("ascent"));
    CHECK_THAT(plain.ask("route", "ab", "annotations=elevation")["message"].text(), Contains("no heights"));
}

TEST_CASE("a climb counts what is above the noise") {
    const Climb climb = climb_along(std::vector<Height>{10, 12, 9, 30, 28, 40, 20, 21, {}, 100, 110}, 5);
    CHECK(climb.ascent == 40);
    CHECK(climb.descent == 19);
}

TEST_CASE("a malformed raster is refused, the old map stays, and GPX has its heights") {
    const Scratch scratch;
    const std::string roads = scratch.write("roads.osm", road_over("", "car").xml());
    const std::string map = scratch.path("map.chemin");
    const auto import = [&](const std::string& name, const std::string& content) {
        return run({"import", roads, "-o", map, "--elevation", scratch.write(name, content)});
    };
    REQUIRE(import("N48E008.hgt", hgt_tile(slope)).status == 0);
    CHECK_THAT(import("N48E008.hgt", "short").complaint(), Contains("no square of heights"));
    CHECK_THAT(import("tile.hgt", hgt_tile(slope)).complaint(), Contains("must say where it lies"));
    CHECK_THAT(import("N48E008.hgt.zip", "PK").complaint(), Contains("zip archive"));
    CHECK_THAT(import("dem.tif", "II*").complaint(), Contains("dem.tif"));
    CHECK_THAT(run({"route", map, "8.01,48.5", "8.02,48.5", "--gpx", scratch.path("route.gpx")}).out, Contains("m up"));
    CHECK_THAT(scratch.read("route.gpx"), Contains("<ele>50"));
}

}  // namespace chemin::test

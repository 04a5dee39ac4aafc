#include "routing/weights/polygon_index.hpp"

#include <numbers>

#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"

namespace chemin::test {
namespace {

/// A jagged ring that cannot cross itself, between two distances from `centre` in degrees.
Ring random_star(Dice& dice, Vector centre, double least, double most, std::size_t corners) {
    Ring ring;
    for (std::size_t i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(corners);
        const Vector corner = centre + Vector{std::cos(angle), std::sin(angle)} * dice.between(least, most);
        ring.push_back(Coordinate::degrees(corner.x, corner.y));
    }
    if (dice.chance(0.5)) std::ranges::reverse(ring);
    return ring;
}

/// By the parity of all sides that cross a ray to the east.
bool is_within(const Polygon& polygon, Coordinate place) {
    bool is_odd = false;
    for (const Ring& ring : polygon) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Coordinate a = ring[i];
            const Coordinate b = ring[(i + 1) % ring.size()];
            if ((a.y > place.y) == (b.y > place.y)) continue;
            is_odd ^= place.lon() < a.lon() + (b.lon() - a.lon()) * (place.lat() - a.lat()) / (b.lat() - a.lat());
        }
    }
    return is_odd;
}

}  // namespace

TEST_CASE("the index of avoided polygons agrees with a test against every side") {
    Dice dice{GENERATE(range(0U, 4U))};
    const std::vector<Polygon> polygons{
        {random_star(dice, {8, 48}, 0.5, 1, 500), random_star(dice, {8, 48}, 0.1, 0.3, 40)},
        {random_star(dice, {8.6, 48.2}, 0.2, 0.7, 7)}};
    const PolygonIndex areas{polygons};
    const auto is_avoided = [&](Coordinate place) {
        return is_within(polygons[0], place) || is_within(polygons[1], place);
    };
    int covered_places = 0;
    int covered_boxes = 0;
    for (int i = 0; i < 1000; ++i) {
        const Coordinate place = Coordinate::degrees(dice.between(6.9, 9.4), dice.between(46.9, 49.1));
        REQUIRE(areas.cover(place) == is_avoided(place));
        covered_places += static_cast<int>(is_avoided(place));
        const Box box{place, {place.x + 500'000, place.y + 500'000}};
        if (!areas.cover(box)) continue;
        ++covered_boxes;
        for (const Coordinate inner : {box.min, box.max, box.centre(), {box.min.x, box.max.y}, {box.max.x, box.min.y}})
            REQUIRE(is_avoided(inner));
    }
    CHECK((covered_places > 200 && covered_places < 800));
    CHECK(covered_boxes > 50);
}

TEST_CASE("ends inside an avoided polygon snap to the roads outside, however many corners spell it") {
    RandomTown town{5, RandomTown::Kind::plain, 12};
    const TestMap map{{town.xml}};
    const Ring square{town.corners[39], town.corners[44], town.corners[104], town.corners[99]};
    Ring finely;
    for (std::size_t i = 0; i < 2000; ++i)
        finely.push_back(interpolate(square[i / 500], square[(i / 500 + 1) % 4], static_cast<double>(i % 500) / 500));
    const Coordinate middle = interpolate(square[0], square[2], 0.4);
    const Reply coarse = map.ask("nearest", {middle}, "avoid=" + spell(square, ','))["waypoints"][0];
    const Reply fine = map.ask("nearest", {middle}, "avoid=" + spell(finely, ','))["waypoints"][0];
    CHECK_FALSE(is_within({square}, coarse["location"].place()));
    CHECK(coarse["distance"].number() > map.ask("nearest", {middle})["waypoints"][0]["distance"].number());
    CHECK(fine["location"].json() == coarse["location"].json());
}

}  // namespace chemin::test

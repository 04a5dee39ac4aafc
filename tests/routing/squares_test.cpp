#include <numbers>

#include <fmt/core.h>

#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/osm_text.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {
namespace {

using Ring = std::vector<Vector>;

double norm(Vector vector) { return std::hypot(vector.x, vector.y); }

/// A star-shaped square with holes, and a footway at some of its corners. It answers by brute force.
struct RandomSquare {
    explicit RandomSquare(std::uint64_t seed, long outer_corners = 14) : dice{seed} {
        add_ring({}, outer_corners, 90, 200);
        for (const Vector centre : {Vector{-35, -30}, {35, -30}, {0, 38}}) add_ring(centre, 4 + dice.below(3), 10, 32);
        std::vector<OsmMember> members;
        std::string elements;
        for (const Ring& ring : rings) {
            std::vector<long> nodes;
            for (const Vector point : ring) {
                corners.push_back(point);
                elements += osm_node(nodes.emplace_back(std::ssize(corners)), plane.unproject(point));
            }
            nodes.push_back(nodes.front());
            members.push_back({"way", std::ssize(members) + 1, members.empty() ? "outer" : "inner"});
            elements += osm_way(members.back().id, nodes, "untagged");
        }
        for (long corner = 1; corner <= outer_corners; corner += 2) {
            elements += osm_node(100 + corner, plane.unproject(corners[corner - 1] * 1.2)) +
                        osm_way(100 + corner, {corner, 100 + corner}, "highway=footway");
        }
        xml = osm_file(elements + osm_relation(1, members, "type=multipolygon | highway=pedestrian"));
    }

    void add_ring(Vector centre, std::size_t count, double least, double most) {
        rings.emplace_back();
        for (std::size_t i = 0; i < count; ++i) {
            const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(count);
            rings.back().push_back(plane.project(
                plane.unproject(centre + Vector{std::cos(angle), std::sin(angle)} * dice.between(least, most))));
        }
    }

    bool holds(Vector point) const {
        bool is_inside = false;
        for (const Ring& ring : rings) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Vector a = ring[i] - point;
                const Vector b = ring[(i + 1) % ring.size()] - point;
                if (norm(a + (b - a) * closest_fraction(a, b)) < 0.02) return true;
                is_inside ^= (a.y > 0) != (b.y > 0) && a.x - a.y * (b.x - a.x) / (b.y - a.y) > 0;
            }
        }
        return is_inside;
    }

    bool sees(Vector from, Vector to) const {
        for (int step = 1; step < 100; ++step) {
            if (!holds(from + (to - from) * (step / 100.0))) return false;
        }
        return true;
    }

    Vector anywhere() {
        const Vector point = plane.project(plane.unproject({dice.between(-200, 200), dice.between(-200, 200)}));
        return holds(point) ? point : anywhere();
    }

    /// Floyd and Warshall's algorithm on the visibility graph.
    std::vector<std::vector<double>> distances() const {
        std::vector table(corners.size(), std::vector<double>(corners.size()));
        for (std::size_t i = 0; i < table.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j)
                table[i][j] = table[j][i] = sees(corners[i], corners[j]) ? norm(corners[i] - corners[j]) : 1e9;
        }
        for (std::size_t via = 0; via < table.size(); ++via) {
            for (std::vector<double>& row : table) {
                for (std::size_t j = 0; j < table.size(); ++j) row[j] = std::min(row[j], row[via] + table[via][j]);
            }
        }
        return table;
    }

    Dice dice;
    Plane plane{Coordinate::degrees(8, 48)};
    std::vector<Ring> rings;
    std::vector<Vector> corners;
    std::string xml;
};

}  // namespace

TEST_CASE("walks across random squares stay inside, and are as short as on the visibility graph") {
    RandomSquare square{GENERATE(range(0U, 4U))};
    const TestMap map{{square.xml}, "foot"};
    std::vector<std::size_t> ends{0, 2, 4, 6, 8, 10, 12};
    while (ends.size() < 12) {
        ends.push_back(square.corners.size());
        square.corners.push_back(square.anywhere());
    }
    std::vector<Coordinate> places(ends.size());
    std::ranges::transform(ends, places.begin(),
                           [&](std::size_t end) { return square.plane.unproject(square.corners[end]); });
    const std::vector<std::vector<double>> expected = square.distances();
    const Reply cells = map.ask("table", places, "annotations=distance&metric=shortest")["distances"];

    for (std::size_t i = 0; i < ends.size(); ++i) {
        for (std::size_t j = i % 2; j < ends.size(); j += 2) {
            CAPTURE(i, j);
            const Reply route = map.ask(
                "route", {places[i], places[j]},
                "metric=shortest&overview=full&geometries=geojson&steps=true&annotations=distance")["routes"][0];
            REQUIRE(route["distance"].number() ==
                    near(expected[ends[i]][ends[j]], 0.01 * expected[ends[i]][ends[j]] + 0.3));
            REQUIRE(cells[i][j].number() == route["distance"].number());
            REQUIRE(route["legs"][0]["steps"].sum("distance") == near(route["distance"].number(), 1e-6));
            const std::vector<Reply> line = route["geometry"]["coordinates"].items();
            REQUIRE(route["legs"][0]["annotation"]["distance"].items().size() == line.size() - 1);
            for (std::size_t k = 1; k < line.size(); ++k)
                REQUIRE(square.sees(square.plane.project(line[k - 1].place()), square.plane.project(line[k].place())));
        }
    }
}

TEST_CASE("on a square with many entrances, most turns between chords go, and no walk between entrances gets longer") {
    const RandomSquare square{GENERATE(range(0U, 2U)), 60};
    const TestMap map{{square.xml}, "foot"};
    const Roads& roads = *map.network().roads;
    std::size_t all_turns = 0;
    for (const JunctionId junction : roads.exits.ids())
        all_turns += roads.exits[junction].size() * (roads.exits[junction].size() - 1);
    CHECK(map.network().graph.arc_count() < all_turns / 2);

    // Between junctions and with every turn allowed, by Floyd and Warshall's algorithm.
    std::vector best(roads.exits.size(), std::vector<double>(roads.exits.size(), 1e9));
    std::vector<std::size_t> dead_ends;
    std::vector<Coordinate> places;
    for (const JunctionId junction : roads.exits.ids()) {
        best[junction.value][junction.value] = 0;
        for (const DirectedEdge exit : roads.exits[junction]) {
            double& length = best[junction.value][roads.end(exit).value];
            length = std::min(length, roads.length(exit).units());
            if (roads.exits[junction].size() > 1) continue;
            dead_ends.push_back(junction.value);
            places.push_back(roads.start_point(exit));
        }
    }
    for (std::size_t via = 0; via < best.size(); ++via) {
        for (std::vector<double>& row : best) {
            for (std::size_t j = 0; j < best.size(); ++j) row[j] = std::min(row[j], row[via] + best[via][j]);
        }
    }
    REQUIRE(places.size() == 30);
    const Reply cells = map.ask("table", places, "annotations=distance&metric=shortest")["distances"];
    for (std::size_t i = 0; i < places.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j)
            REQUIRE(cells[i][j].number() == near(best[dead_ends[i]][dead_ends[j]], 0.01));
    }
}

TEST_CASE("a walk starts, stops and ends inside a square, and only a walk does") {
    Drawing drawing{"x a       b\n    1\n        2\n  d       c y",
                    {{"xa", ""}, {"cy", ""}, {"abcda", "highway=service | area=yes"}}};
    CHECK(DrawnMap{drawing}.path("xy") == "xadcy");
    drawing.profile = "foot";
    const DrawnMap map{drawing};
    CHECK(map.path("xy") == "xacy");
    CHECK(map.path("1y") == "1cy");
    CHECK(map.path("x12y") == "xa12cy");
    CHECK(map.path("x12y", "waypoints=0;3&steps=true&continue_straight=true") == "xa12cy");
    const Reply legs = map.route("x12y", "waypoints=0;3&steps=true")["legs"];
    REQUIRE(legs.items().size() == 1);
    CHECK(legs[0]["steps"].sum("distance") == near(map.route("x12y")["distance"].number(), 1e-6));
}

TEST_CASE("directions tell the turn between a square and a street") {
    const DrawnMap map{{.picture = "x\na       b\n    1\n\nd       c",
                        .ways{{"xa", "name=Lane"}, {"abcda", "highway=pedestrian | area=yes | name=Market"}},
                        .profile = "foot"}};
    const auto told = [&](const char* marks) {
        const Reply steps = map.route(marks, "steps=true&alternatives=true")["legs"][0]["steps"];
        return fmt::format("{}, {} onto {}", steps[0]["name"].text(), steps[1]["maneuver"]["modifier"].text(),
                           steps[1]["name"].text());
    };
    CHECK(told("1x") == "Market, right onto Lane");
    CHECK(told("x1") == "Lane, left onto Market");
}

TEST_CASE("an area that is one-way in an unreadable direction is no square") {
    const DrawnMap map{{.picture = "x a   b\n\n  d   c y",
                        .ways{{"xa", ""}, {"cy", ""}, {"abcda", "highway=pedestrian | area=yes | oneway:foot=foo"}},
                        .profile = "foot"}};
    CHECK(map.path("xa") == "xa");
    CHECK(map.path("xy", "radiuses=5;5") == "NoRoute");
}

TEST_CASE("a broken area keeps its outline, and is counted") {
    const DrawnMap map{{.picture = "x a   b\n\n  d   c y",
                        .ways{{"xa", ""}, {"by", ""}, {"acbda", "highway=pedestrian | area=yes"}},
                        .profile = "foot"}};
    CHECK_THAT(map.summary(), Contains("1  broken area"));
    CHECK(map.route("ab")["distance"].number() > 400);
}

}  // namespace chemin::test

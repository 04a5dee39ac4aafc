#include <fmt/format.h>

#include "engine/engine.hpp"
#include "engine/method/weight_cache.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/rush_hour_town.hpp"

namespace chemin::test {
namespace {

/// A town, its map, and the independent answers on it.
struct Rig {
    /// The seed chooses between plain rush hours, conditional tags, traffic with dates, and shorter trips.
    explicit Rig(std::uint64_t seed, std::size_t days = 1)
        : town{seed,
               {.share_closing = seed % 4 == 1 ? 0.1 : 0, .days = days, .speed_factor = seed % 8 < 4 ? 1.0 : 0.2}},
          map{town.import(seed % 4 == 2 ? 0.04 : 0)} {}

    std::vector<Coordinate> junctions(std::size_t count) { return town.any_junctions(*map->network().roads, count); }

    /// Checks `found(i)` for each place that can be reached, and counts those.
    void check_from(Coordinate from, std::span<const Coordinate> places, std::int64_t departure, auto found) {
        const auto durations = town.durations(map->network(), from, departure);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const auto expected = durations.find({places[i].x, places[i].y});
            if (expected == durations.end()) continue;
            ++checked;
            if (std::abs(found(i) - expected->second) <= 0.06) continue;
            FAIL_CHECK(fmt::format("{} at {} takes {}, not {}", spell({from, places[i]}),
                                   RushHourTown::spell(departure), expected->second, found(i)));
        }
    }

    RushHourTown town;
    std::unique_ptr<TestMap> map;
    std::size_t checked = 0;
};

std::string depart_at(std::int64_t time) { return "depart_at=" + RushHourTown::spell(time); }

}  // namespace

TEST_CASE("a route in time equals a plain Dijkstra in time") {
    Rig rig{GENERATE(range(0U, 8U))};
    double settled = 0;
    double settled_by_dijkstra = 0;
    for (int trial = 0; trial < 150; ++trial) {
        const std::vector ends = rig.junctions(2);
        const std::int64_t departure = rig.town.any_time();
        for (const bool is_plain : {false, true}) {
            const Reply reply =
                rig.map->ask("route", ends, depart_at(departure) + (is_plain ? "&algorithm=dijkstra" : ""));
            rig.check_from(ends[0], {&ends[1], 1}, departure,
                           [&](std::size_t) { return reply["routes"][0]["duration"].number(); });
            if (reply.has("routes")) (is_plain ? settled_by_dijkstra : settled) += reply["search"]["settled"].number();
        }
    }
    CHECK(rig.checked > 200);
    CHECK(settled != settled_by_dijkstra);
    CHECK(rig.map->engine().weight_cache().statistics().hits > 30);
}

// With a price for time alone, the cheapest route is the fastest, but is found as for any other cost.
TEST_CASE("a table in time equals a plain Dijkstra in time, whatever its shape") {
    Rig rig{GENERATE(range(8U, 16U))};
    for (const auto& [rows, columns] : {std::pair{70U, 60U}, {1U, 80U}, {40U, 1U}, {5U, 5U}}) {
        for (const char* options :
             {"", "&annotations=duration,distance,price", "&metric=cheapest&fuel_price=0&hour_price=9"}) {
            const std::vector places = rig.junctions(rows + columns);
            std::vector<std::size_t> indexes(places.size());
            std::iota(indexes.begin(), indexes.end(), 0);
            const std::int64_t departure = rig.town.any_time();
            const Reply table =
                rig.map->ask("table", places,
                             fmt::format("{}{}&sources={}&destinations={}", depart_at(departure), options,
                                         fmt::join(std::span{indexes}.first(rows), ";"),
                                         fmt::join(std::span{indexes}.subspan(rows), ";")))["durations"];
            CAPTURE(rows, columns, options);
            for (std::size_t row = 0; row < rows; ++row) {
                const std::vector<Reply> cells = table[row].items();
                rig.check_from(places[row], std::span{places}.subspan(rows), departure,
                               [&](std::size_t i) { return cells[i].number(); });
            }
        }
    }
    CHECK(rig.checked > 8000);
}

TEST_CASE("each leg of a trip in time is the quickest from when the one before arrives") {
    Rig rig{GENERATE(16U, 17U, 18U)};
    for (int trial = 0; trial < 6; ++trial) {
        std::int64_t time = rig.town.any_time();
        const Reply reply = rig.map->ask("trip", rig.junctions(6), depart_at(time) + "&roundtrip=false&source=first");
        if (!reply.has("trips")) continue;
        std::vector<Coordinate> stops(6);
        for (const Reply& stop : reply["waypoints"].items())
            stops[static_cast<std::size_t>(stop["waypoint_index"].number())] = stop["location"].place();
        const Roads& roads = *rig.map->network().roads;
        for (Coordinate& stop : stops) {
            for (const DirectedEdge directed : roads.directed_edge_of) {
                if (metres_between(roads.start_point(directed), stop) < 0.2) stop = roads.start_point(directed);
            }
        }
        for (std::size_t leg = 0; leg + 1 < stops.size(); ++leg) {
            const double duration = reply["trips"][0]["legs"][leg]["duration"].number();
            rig.check_from(stops[leg], {&stops[leg + 1], 1}, time, [&](std::size_t) { return duration; });
            time += std::llround(100 * duration);
        }
    }
    CHECK(rig.checked > 10);
}

TEST_CASE("each row of a batch leaves at its own time, also with 168 different hours and little memory") {
    Rig rig{20, 7};
    const Engine engine{Snapshot::of(rig.map->map()), {.weight_cache_bytes = 1 << 20}};
    for (int round = 0; round < 3; ++round) {
        const std::vector places = rig.junctions(300);
        std::vector<std::string> departures;
        while (departures.size() < places.size() / 2) departures.push_back(RushHourTown::spell(rig.town.any_time()));
        const auto routes = Transaction{engine}.batch(places, {}, departures);
        for (std::size_t i = 0; i < routes.size(); ++i) {
            rig.check_from(places[2 * i], {&places[2 * i + 1], 1}, RushHourTown::parse(departures[i]),
                           [&](std::size_t) { return std::get<PairRoute>(routes[i]).totals.duration; });
        }
        CHECK(engine.weight_cache().statistics().bytes <= 1 << 20);
    }
    CHECK(rig.checked > 300);
    CHECK(engine.weight_cache().statistics().hierarchies > 0);
}

TEST_CASE("an isochrone in time holds the junctions that a plain Dijkstra reaches, and none far beyond") {
    Rig rig{GENERATE(24U, 25U, 26U)};
    const Coordinate centre = rig.junctions(1).front();
    const std::int64_t departure = 8 * RushHourTown::kHour - 30'000;
    Request request{.depart_at = RushHourTown::spell(departure)};
    request.limits = {1200};
    const api::Isochrones isochrones = Transaction{rig.map->engine()}.isochrone({&centre, 1}, request);
    std::vector<Polygon> polygons;
    for (const api::Area& area : isochrones.features[0].areas) {
        polygons.push_back({coordinates_of(area.outline)});
        for (const auto& hole : area.holes) polygons.back().push_back(coordinates_of(hole));
    }
    const PolygonIndex areas{std::move(polygons)};
    std::size_t inside = 0;
    for (const auto& [junction, seconds] : rig.town.durations(rig.map->network(), centre, departure)) {
        if (seconds > 1000 && seconds < 1800) continue;
        inside += seconds <= 1000 ? 1 : 0;
        CHECK(areas.cover(Coordinate{junction.first, junction.second}) == (seconds <= 1000));
    }
    CHECK(inside > 3);
}

TEST_CASE("alternatives in time are driven by the clock, and none beats the best route") {
    RushHourTown town{28, {.speed_factor = 3}};
    const auto map = town.import();
    std::size_t alternatives = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const bool departs = trial % 3 != 0;
        const std::int64_t time = town.any_time();
        const Reply reply = map->ask("route", town.anywhere(2),
                                     fmt::format("{}={}&alternatives=2&annotations=duration",
                                                 departs ? "depart_at" : "arrive_by", RushHourTown::spell(time)));
        const std::vector<Reply> routes = reply.has("routes") ? reply["routes"].items() : std::vector<Reply>{};
        for (std::size_t i = 1; i < routes.size(); ++i, ++alternatives) {
            const std::int64_t departure = RushHourTown::parse(routes[i]["departure"].text());
            const std::int64_t arrival = RushHourTown::parse(routes[i]["arrival"].text());
            CHECK(routes[i]["duration"].number() == near(static_cast<double>(arrival - departure) / 100, 0.6));
            CHECK(routes[i]["duration"].number() >= routes[0]["duration"].number() - (departs ? 0 : 2));
            CHECK(routes[i]["duration"].number() <= 1.3 * routes[0]["duration"].number() + 1);
            CHECK((departs ? departure == time : arrival <= time && arrival > time - 1000));
        }
    }
    CHECK(alternatives > 15);
}

TEST_CASE("nobody who leaves later arrives sooner, and arrive_by finds the last second that is in time") {
    Rig rig{GENERATE(32U, 35U, 36U)};
    for (int trial = 0; trial < 100; ++trial) {
        const std::vector<Coordinate> ends = rig.town.anywhere(2);
        const std::int64_t deadline = rig.town.any_time() + 6 * RushHourTown::kHour;
        const Reply reply = rig.map->ask("route", ends, "arrive_by=" + RushHourTown::spell(deadline));
        if (!reply.has("routes")) continue;
        CAPTURE(trial);
        const std::int64_t departure = RushHourTown::parse(reply["routes"][0]["departure"].text());
        const auto arrival = [&](std::int64_t time) {
            return time +
                   std::llround(100 * rig.map->ask("route", ends, depart_at(time))["routes"][0]["duration"].number());
        };
        CHECK(arrival(departure) <= deadline);
        CHECK(arrival(departure + 200) > deadline);
        CHECK(arrival(departure - 100 * static_cast<std::int64_t>(rig.town.dice.below(900))) <= arrival(departure));
    }
}

TEST_CASE("with any weights in time, indexes change no answer, and a table's cell is its pair's route") {
    const std::uint64_t seed = GENERATE(range(41, 49));
    RushHourTown town{seed,
                      {.kind = RandomTown::Kind::varied, .share_closing = seed % 2 == 0 ? 0.1 : 0, .speed_factor = 2}};
    const auto map = town.import(seed % 4 == 1 ? 0.02 : 0);
    std::size_t routes = 0;
    std::size_t ties = 0;
    for (int trial = 0; trial < 10; ++trial) {
        const std::string time = RushHourTown::spell(town.any_time());
        const bool departs = trial % 3 != 0;
        const std::string options =
            fmt::format("{}={}&metric={}{}{}", departs ? "depart_at" : "arrive_by", time,
                        town.dice.pick({"fastest", "fastest", "shortest", "cheapest"}),
                        trial % 2 == 0 ? town.weight_options() : "", trial % 4 == 0 ? town.factor_options() : "");
        // The largest takes several rounds of batches.
        const std::vector<Coordinate> places = town.anywhere(trial == 1 ? 300 : departs ? 40 : 12);
        const Reply table = map->ask("table", places, options + "&annotations=duration,distance,price");
        for (int sample = 0; table.has("durations") && sample < 30; ++sample) {
            const std::size_t row = town.dice.below(places.size());
            const std::size_t column = town.dice.below(places.size());
            CAPTURE(seed, options, row, column);
            const Reply fast = map->ask("route", {places[row], places[column]}, options);
            const Reply plain = map->ask("route", {places[row], places[column]}, options + "&algorithm=dijkstra");
            REQUIRE(fast.has("routes") == plain.has("routes"));
            REQUIRE(fast.has("routes") == !table["durations"][row][column].is_null());
            if (!fast.has("routes")) continue;
            ++routes;
            const Reply route = fast["routes"][0];
            CHECK(route["weight"].number() == Approx(plain["routes"][0]["weight"].number()).epsilon(1e-3));
            CHECK(route["distance"].number() == near(table["distances"][row][column].number(), 0.11));
            const double apart = std::abs(route["duration"].number() - table["durations"][row][column].number());
            // A departure is rounded down to the second, and a slow road at the end can stretch that.
            const double leeway = departs ? 0.11 : 10;
            // A loop is as short in either direction, but not as quick.
            if (apart > leeway && options.find("shortest") != std::string::npos && ++ties <= 3) continue;
            CHECK(apart <= leeway);
            const double priced_apart = route["price"]["time"].number() * apart / (route["duration"].number() + 0.01);
            CHECK(route["price"]["total"].number() == near(table["prices"][row][column].number(), 0.02 + priced_apart));
            if (!departs) CHECK(route["arrival"].text() <= time + "+00:00");
        }
    }
    CHECK(routes > 100);
}

}  // namespace chemin::test

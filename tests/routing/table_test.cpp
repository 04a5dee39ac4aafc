#include <fmt/core.h>

#include "engine/engine.hpp"
#include "engine/method/tuning.hpp"
#include "routing/table/quantity_column.hpp"
#include "routing/table/rphast_kernel.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/requests.hpp"
#include "tests/helpers/search_rig.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {

TEST_CASE("every cell of a table equals the route of its pair") {
    const auto seed = GENERATE(range(0U, 4U));
    const auto [metric, minimised] = GENERATE(
        table<std::string, std::string>({{"fastest", "duration"}, {"shortest", "distance"}, {"cheapest", "price"}}));
    RandomTown town{seed, RandomTown::Kind::varied};
    const TestMap map{{town.xml}};
    std::vector<Coordinate> places = town.anywhere(Lanes::kCount - 2);  // With the next four, more than one sweep.
    places.insert(places.end(),
                  {town.corners[10], town.corners[10], town.corners[11], interpolate(places[0], places[1], 0.01)});

    int routed = 0;
    int ties = 0;
    for (const std::string& weight_options : {std::string{}, town.weight_options()}) {
        const std::string options = fmt::format("metric={}&{}", metric, weight_options);
        const Reply matrices = map.ask("table", places, "annotations=duration,distance,price&" + options);
        const Reply narrow = map.ask("table", places, "annotations=duration,distance,price&destinations=3&" + options);
        for (std::size_t pair = 0; pair < places.size() * places.size(); ++pair) {
            const std::size_t from = pair / places.size();
            const std::size_t to = pair % places.size();
            CAPTURE(seed, options, from, to);
            const Reply reply = map.ask("route", {places[from], places[to]}, "overview=false&" + options);
            const Reply cell = matrices[minimised + 's'][from][to];
            if (to == 3) REQUIRE(narrow[minimised + 's'][from][0].is_null() == cell.is_null());
            REQUIRE(cell.is_null() == !reply.has("routes"));
            if (cell.is_null()) continue;
            ++routed;
            const Reply route = reply["routes"][0];
            const double expected = (minimised == "price" ? route["price"]["total"] : route[minimised]).number();
            REQUIRE(cell.number() == near(expected, 2e-4));
            if (to == 3) REQUIRE(narrow[minimised + 's'][from][0].number() == near(expected, 2e-4));
            if (to == 3) ties += static_cast<int>(narrow["distances"][from][0].number() != route["distance"].number());
            ties += static_cast<int>(matrices["durations"][from][to].number() != route["duration"].number() ||
                                     matrices["distances"][from][to].number() != route["distance"].number() ||
                                     matrices["prices"][from][to].number() != route["price"]["total"].number());
        }
    }
    CHECK(ties <= routed / 50);  // Only where two routes cost the same may the other values differ.
    CHECK(routed > 200);
}

TEST_CASE("small tables are queried pair by pair, until that has cost as much as the columns") {
    RandomTown town{1, RandomTown::Kind::varied, 16};
    const TestMap map{{town.xml}};
    SearchRig rig{map.network()};
    const Costing costing = rig.costing();
    const Method method = rig.method(costing, Algorithm::ch);
    const std::vector<std::size_t> length = carried_quantities(costing, {.length = true});
    CHECK(method.earns_columns({}, 1));
    std::size_t cells = 0;
    while (!method.earns_columns(length, 1)) ++cells;
    CHECK(cells == method.hierarchy->halves.size() / kTuning.shortcuts_per_pair_query);

    const std::vector<Coordinate> ends = town.anywhere(2);
    const Reply cell = map.ask("table", ends, "annotations=duration,distance,price");
    const Reply route = map.ask("route", ends, "")["routes"][0];
    CHECK(cell["durations"][0][1].number() == route["duration"].number());
    CHECK(cell["distances"][0][1].number() == route["distance"].number());
    CHECK(cell["prices"][0][1].number() == route["price"]["total"].number());
}

TEST_CASE("tables from hub labels equal those from Dijkstra's algorithm") {
    RandomTown town{GENERATE(range(0U, 3U)), RandomTown::Kind::varied};
    const TestMap map{{town.xml}};
    const Engine engine{Snapshot::of({{with_hub_labels(map.network())}})};
    const auto [metric, annotation] = GENERATE(table<Metric, std::string>(
        {{Metric::fastest, "duration"}, {Metric::shortest, "distance"}, {Metric::cheapest, "price"}}));
    const std::vector<Coordinate> places = town.anywhere(25);
    Request request{.metric = metric, .annotations{annotation}};
    const auto values = [&, wanted = annotation](Algorithm algorithm) {
        request.algorithm = name_of(algorithm);
        std::vector<Cost> all;
        for (const std::vector<Cell>& row : cells_of(engine, places, request)) {
            for (const Cell& cell : row) {
                const Cost value = wanted == "duration" ? cell.duration.count : cell.length.count;
                all.push_back(cell.has_route() && wanted != "price" ? value : cell.cost);
            }
        }
        return all;
    };
    const std::vector<Cost> expected = values(Algorithm::dijkstra);
    CHECK(std::ranges::count(expected, kInfinity) < 300);
    CHECK(values(Algorithm::hub) == expected);
    CHECK(values(Algorithm::automatic) == expected);
    CHECK_THAT(map.ask("table", places, "algorithm=hub")["message"].text(), Contains("--algorithm hub"));
}

TEST_CASE("two points on one one-way segment differ by their order") {
    const DrawnMap map{{"a 1 2 b\nd     c", {{"abcda", "oneway=yes"}}}};
    const Reply distances = map.ask("table", "12", "annotations=distance")["distances"];
    CHECK(distances[0][0].number() == 0);
    CHECK(distances[0][1].number() == near(100, 1));
    CHECK(distances[1][0].number() == near(700, 1));
}

TEST_CASE("a table can guess the cells without a route, and scale all durations") {
    const DrawnMap map{{.picture = "a b\nc d", .ways{{"ab", ""}, {"cd", ""}}, .step = 1000}};
    const Reply plain = map.ask("table", "abc", "sources=0");
    CHECK(plain["durations"][0][2].is_null());
    CHECK(plain["sources"].items().size() == 1);
    const Reply guessed =
        map.ask("table", "abc", "sources=0&fallback_speed=10&scale_factor=2&annotations=duration,distance");
    CHECK(guessed["durations"][0][1].number() == near(2 * plain["durations"][0][1].number(), 0.01));
    CHECK(guessed["durations"][0][2].number() == near(200, 0.1));
    CHECK(guessed["distances"][0][2].number() == near(1000, 0.1));
    CHECK(guessed["fallback_speed_cells"].json() == "[[0,2]]");
    CHECK(map.ask("table", "abc", "sources=3")["code"].text() == "InvalidOptions");
}

}  // namespace chemin::test

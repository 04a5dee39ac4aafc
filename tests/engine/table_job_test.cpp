#include "engine/transaction.hpp"

#include "engine/engine.hpp"
#include "support/work_limit.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/requests.hpp"

namespace chemin::test {
namespace {

std::vector<Coordinate> places_on(const TestMap& map, std::size_t count) {
    const Box box = map.network().segments->bounds();
    Dice dice{1};
    std::vector<Coordinate> places(count);
    for (Coordinate& place : places) {
        place = {box.min.x + static_cast<std::int32_t>(dice.below(box.max.x - box.min.x)),
                 box.min.y + static_cast<std::int32_t>(dice.below(box.max.y - box.min.y))};
    }
    return places;
}

}  // namespace

TEST_CASE("a table in bulk has the cells of a plain one, and none for places without a road") {
    const TestMap map{{RandomTown{1, RandomTown::Kind::varied, 12}.xml}};
    const std::size_t columns = GENERATE(5, 90);
    std::vector<Coordinate> places = places_on(map, 90);
    Request request{.algorithm = GENERATE("auto", "dijkstra")};
    for (std::size_t i = 0; i < columns; ++i) request.destinations.push_back(i);
    const auto costs_of = [&](TableJob& job) {
        std::vector<std::vector<Cost>> costs;
        for (const std::vector<Cell>& row : cells_of(map.engine(), places, request, job))
            std::ranges::transform(row, std::back_inserter(costs.emplace_back()), &Cell::cost);
        return costs;
    };
    TableJob plain{.is_in_order = true};
    std::vector<std::vector<Cost>> expected = costs_of(plain);

    TableJob job{
        .is_in_order = GENERATE(false, true), .tolerates_faults = true, .places = std::vector<TableJob::Place>(90)};
    job.places[3].fault = {Code::invalid_value, "unreadable"};
    for (const std::size_t lost : {0, 44, 45, 89}) places[lost] = Coordinate::degrees(100, -40);
    for (const std::size_t lost : {0, 3, 44, 45, 89}) {
        std::ranges::fill(expected[lost], kInfinity);
        for (std::size_t row = 0; row < 90 && lost < columns; ++row) expected[row][lost] = kInfinity;
    }
    CHECK(costs_of(job) == expected);
    CHECK(expected[1][2] < kInfinity);
    CHECK(job.places[1].offset == plain.places[1].offset);
    CHECK_THAT(job.places[44].fault.value().what(), Contains("coordinate 44"));
    TableJob strict{.is_in_order = job.is_in_order};
    CHECK_THROWS_WITH(costs_of(strict), Contains("coordinate 0"));
}

TEST_CASE("work in bulk ends at the caller's limit, and leaves the engine fit for more") {
    const TestMap map{{RandomTown{1, RandomTown::Kind::varied, 12}.xml}};
    const std::vector<Coordinate> places = places_on(map, 40'000);
    const Transaction transaction{map.engine()};
    {
        const WorkLimit limit = WorkLimit::until([] { return true; });
        CHECK_THROWS_AS(transaction.batch(places, {.algorithm = "dijkstra"}), WorkLimit::OutOfTime);
    }
    CHECK(transaction.batch(places_on(map, 8), {}).size() == 4);
}

TEST_CASE("the nearest destinations are those with a route, the earlier of equal ones first") {
    const DrawnMap map{{"a b c d\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\ne f", {{"abcd", ""}, {"ef", ""}}}};
    const std::string options = "sources=0&destinations=1;2;3;4;5&annotations=distance&snapping=any&nearest=";
    const Reply few = map.ask("table", "adecdb", options + '3');
    CHECK(few["indexes"].json() == "[[4,2,0]]");
    CHECK(few["distances"].json() == "[[100,200,300]]");
    CHECK(map.ask("table", "adecdb", options + '9')["indexes"].json() == "[[4,2,0,3,null]]");
    CHECK(map.ask("table", "adecdb", options + "1&fallback_speed=9")["code"].text() == "InvalidOptions");
}

TEST_CASE("the nearest of many destinations are the first of each whole row") {
    RandomTown town{GENERATE(range<std::uint64_t>(1, 5)), RandomTown::Kind::varied, 16};
    const TestMap map{{town.xml}};
    std::vector<Coordinate> places = town.anywhere(500);
    places.insert(places.end(), 12, places.front());
    Request request = request_from(town.dice.chance(0.5) ? town.weight_options() : "", Service::table);
    const std::vector<std::vector<Cell>> whole = cells_of(map.engine(), places, request);

    request.nearest = GENERATE(1, 3, 10);
    using Ranked = std::vector<std::pair<Cost, std::size_t>>;
    std::vector<Ranked> found(places.size());
    TableJob job{.is_in_order = town.dice.chance(0.5)};
    job.take_row = [&](const TableRow& row) {
        for (std::size_t i = 0; i < row.columns.size(); ++i)
            found[row.number].emplace_back(row.cells[i].cost, row.columns[i]);
    };
    Transaction{map.engine()}.table(places, request, job);
    for (std::size_t row = 0; row < places.size(); ++row) {
        Ranked expected;
        for (std::size_t column = 0; column < places.size(); ++column) {
            if (whole[row][column].has_route()) expected.emplace_back(whole[row][column].cost, column);
        }
        std::ranges::sort(expected);
        expected.resize(std::min(expected.size(), request.nearest));
        REQUIRE(found[row] == expected);
    }
}

TEST_CASE("a batch obeys the options of its places") {
    const DrawnMap map{{"1\na b", {{"ab", ""}}}};
    const auto is_found = [&](std::vector<std::optional<double>> radiuses) {
        return std::holds_alternative<PairRoute>(
            Transaction{map.engine()}.batch(map.places("ab1b"), {.radiuses = std::move(radiuses)})[1]);
    };
    CHECK(is_found({150}));
    CHECK_FALSE(is_found({50}));
    CHECK(is_found({50, 50, 150, 50}));
}

}  // namespace chemin::test

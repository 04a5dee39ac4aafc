#include "engine/bulk_table.hpp"

#include "engine/engine.hpp"
#include "support/work_limit.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/helpers/random_town.hpp"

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
    const auto algorithm = GENERATE(Algorithm::automatic, Algorithm::dijkstra);
    const std::size_t columns = GENERATE(5, 90);
    Request request{.coordinates = places_on(map, 90), .options{.algorithm = algorithm}};
    request.options.destinations.emplace();
    for (std::size_t i = 0; i < columns; ++i) request.options.destinations->push_back(i);
    std::vector<std::vector<Cost>> expected;
    const auto costs_of = [](std::span<const Cell> cells) {
        std::vector<Cost> costs;
        std::ranges::transform(cells, std::back_inserter(costs), &Cell::cost);
        return costs;
    };
    const TableResult plain =
        map.engine().table(request, [&](std::span<Cell> cells) { expected.push_back(costs_of(cells)); });

    BulkTable table{std::vector<BulkTable::Place>(90), GENERATE(false, true)};
    table.places[3].fault = {Code::invalid_value, "unreadable"};
    for (const std::size_t lost : {0, 44, 45, 89}) request.coordinates[lost] = Coordinate::degrees(100, -40);
    for (const std::size_t lost : {0, 3, 44, 45, 89}) {
        std::ranges::fill(expected[lost], kInfinity);
        for (std::size_t row = 0; row < 90 && lost < columns; ++row) expected[row][lost] = kInfinity;
    }
    std::vector<std::vector<Cost>> found(90);
    table.take_row = [&](std::size_t row, std::span<const Cell> cells) { found[row] = costs_of(cells); };
    Progress silent;
    map.engine().bulk_table(request, table, silent);
    CHECK(found == expected);
    CHECK(found[1][2] < kInfinity);
    CHECK(table.places[1].offset == plain.sources[1].metres_away);
    CHECK_THAT(table.places[44].fault.value().what(), Contains("coordinate 44"));
}

TEST_CASE("work in bulk ends at the caller's limit, and leaves the engine fit for more") {
    const TestMap map{{RandomTown{1, RandomTown::Kind::varied, 12}.xml}};
    const Request request{.coordinates = places_on(map, 40'000), .options{.algorithm = Algorithm::dijkstra}};
    Progress silent;
    {
        const WorkLimit limit = WorkLimit::until([] { return true; });
        CHECK_THROWS_AS(map.engine().batch(request, silent), WorkLimit::OutOfTime);
    }
    CHECK(map.engine().batch({.coordinates = places_on(map, 8)}, silent).routes.size() == 4);
}

TEST_CASE("the nearest columns are those with a route, the earlier of equal ones first") {
    const std::vector<Cell> cells{{7}, {}, {3}, {7}, {1}};
    CHECK(nearest_columns(cells, 3) == std::vector<std::uint32_t>{4, 2, 0});
    CHECK(nearest_columns(cells, 9) == std::vector<std::uint32_t>{4, 2, 0, 3});
}

}  // namespace chemin::test

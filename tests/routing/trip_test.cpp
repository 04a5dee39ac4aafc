#include <algorithm>

#include "routing/trip/tour.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/random_town.hpp"
#include "tests/helpers/test_map.hpp"

namespace chemin::test {

TEST_CASE("a small trip equals brute force, whatever its ends") {
    const bool is_round = GENERATE(true, false);
    const bool from_first = GENERATE(true, false);
    const bool to_last = GENERATE(true, false);
    RandomTown town{3, RandomTown::Kind::plain};
    const TestMap map{{town.xml}};
    const std::vector<Coordinate> places = town.anywhere(6);
    const Reply durations = map.ask("table", places)["durations"];

    std::vector<std::size_t> order{0, 1, 2, 3, 4, 5};
    const auto duration_in_order = [&] {
        double total = 0;
        for (std::size_t i = 0; i < (is_round ? 6 : 5); ++i) total += durations[order[i]][order[(i + 1) % 6]].number();
        return total;
    };
    double least = 1e9;
    do {
        if ((from_first && order.front() != 0) || (to_last && order.back() != 5)) continue;
        least = std::min(least, duration_in_order());
    } while (std::ranges::next_permutation(order).found);

    const Reply reply = map.ask("trip", places,
                                std::string{is_round ? "" : "roundtrip=false&"} + (from_first ? "source=first&" : "") +
                                    (to_last ? "destination=last" : ""));
    CHECK(reply["trips"][0]["duration"].number() == near(least, 0.001));
    CHECK(reply["trips"][0]["legs"].items().size() == (is_round ? 6 : 5));
    CHECK(reply["waypoints"].sum("waypoint_index") == 15);
    for (std::size_t stop = 0; stop < 6; ++stop)
        order.at(static_cast<std::size_t>(reply["waypoints"][stop]["waypoint_index"].number())) = stop;
    CHECK(duration_in_order() == near(least, 0.001));
    if (from_first) CHECK(order.front() == 0);
    if (to_last && !is_round) CHECK(order.back() == 5);
}

TEST_CASE("local search finds the way round a one-way ring") {
    constexpr std::size_t kStops = 60;
    Dice dice{1};
    std::vector<Cost> places(kStops);
    for (Cost& place : places) place = static_cast<Cost>(dice.below(100'000));
    CostMatrix matrix{kStops, {}};
    // Every tour pays the toll at one stop, but a greedy one leaves that stop to the last, and so goes round twice.
    const auto toll = [&](Cost place) { return place == places[30] ? 100'000 : 0; };
    for (const Cost from : places) {
        for (const Cost to : places) matrix.costs.push_back((to - from + 100'000) % 100'000 + toll(to));
    }
    std::vector<std::size_t> tour = find_tour(matrix);
    REQUIRE(tour.size() == kStops);
    Cost total = 0;
    for (std::size_t i = 0; i < kStops; ++i) total += matrix(tour[i], tour[(i + 1) % kStops]);
    CHECK(total == 200'000);
    std::ranges::sort(tour);
    CHECK(std::ranges::adjacent_find(tour) == tour.end());
}

TEST_CASE("local search finds the best tour of a grid") {
    constexpr std::size_t kSide = 6;
    CostMatrix matrix{kSide * kSide, {}};
    for (std::size_t pair = 0; pair < matrix.size * matrix.size; ++pair) {
        const auto from = static_cast<Cost>(pair / matrix.size * 7 % matrix.size);
        const auto to = static_cast<Cost>(pair % matrix.size * 7 % matrix.size);
        matrix.costs.push_back(std::abs(from / 6 - to / 6) + std::abs(from % 6 - to % 6));
    }
    std::vector<std::size_t> tour = find_tour(matrix);
    REQUIRE(tour.size() == matrix.size);
    Cost total = 0;
    for (std::size_t i = 0; i < tour.size(); ++i) total += matrix(tour[i], tour[(i + 1) % tour.size()]);
    CHECK(total == 36);
    std::ranges::sort(tour);
    CHECK(std::ranges::adjacent_find(tour) == tour.end());
}

TEST_CASE("stops without a route between them have no trip") {
    const DrawnMap map{{.picture = "a b\nc d", .ways{{"ab", ""}, {"cd", ""}}, .step = 1000}};
    CHECK(map.ask("trip", "abc")["code"].text() == "NoTrips");
}

}  // namespace chemin::test

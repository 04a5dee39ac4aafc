#include <set>

#include "planning/fleet/annealer.hpp"
#include "planning/fleet/mender.hpp"
#include "planning/fleet/solver.hpp"
#include "tests/helpers/check.hpp"
#include "tests/helpers/dice.hpp"

// tests/python/test_fleet.py holds the plans against an independent checker and brute force.
namespace chemin::test {
namespace {

using namespace fleet;

Duration some_seconds(Dice& dice, std::size_t below) {
    return Duration::nearest(static_cast<double>(dice.below(below)));
}
std::int64_t some_units(Dice& dice, std::size_t below) { return static_cast<std::int64_t>(dice.below(below)); }

Windows some_windows(Dice& dice) {
    if (dice.chance(0.4)) return {};
    const Duration open = some_seconds(dice, 500);
    return {{{open, open + Duration::nearest(100)}, {open + Duration::nearest(300), open + Duration::nearest(450)}}};
}

Problem random_fleet_problem(Dice& dice, std::size_t tasks, std::size_t vehicles) {
    Problem problem;
    const std::size_t places = tasks + 2;
    const auto some_place = [&] { return LocationId{1 + dice.below(places - 1)}; };
    TravelTable& table = problem.tables.emplace_back(TravelTable{Matrix{places}, Matrix{places}});
    for (const LocationId from : IdRange<LocationId>{1, places}) {
        for (const LocationId to : IdRange<LocationId>{1, places}) {
            table.metres.at(from, to) = table.seconds.at(from, to) =
                from == to ? 0 : 30 + static_cast<int>(dice.below(30));
        }
    }
    while (problem.tasks.size() < tasks) {
        Task task{.place = some_place(),
                  .stay{some_seconds(dice, 10), some_seconds(dice, 20)},
                  .windows = some_windows(dice),
                  .delivery{some_units(dice, 4)},
                  .pickup{some_units(dice, 3)},
                  .priority = dice.chance(0.2) ? 1 : 0};
        if (problem.tasks.size() + 1 < tasks && dice.chance(0.3)) {
            problem.tasks.push_back({.kind = Task::Kind::pickup,
                                     .place = some_place(),
                                     .delivery{0},
                                     .pickup = task.delivery,
                                     .priority = task.priority});
            task.kind = Task::Kind::delivery;
            task.pickup = {0};
        }
        if (task.kind == Task::Kind::job && dice.chance(0.2)) task.release = some_seconds(dice, 300);
        if (task.kind == Task::Kind::job && task.priority == 0 && dice.chance(0.2)) task.prize = 60;
        if (task.windows != Windows{} && dice.chance(0.3)) task.soften(3600, some_seconds(dice, 200));
        problem.tasks.push_back(task);
    }
    while (problem.vehicles.size() < vehicles) {
        fleet::Vehicle vehicle{
            .table = TableId{0},
            .start = some_place(),
            .end = dice.chance(0.3) ? kAnywhere : some_place(),
            .capacity{6 + some_units(dice, 10)},
            .shift{{}, Duration::nearest(1000)},
            .rates{.fixed = dice.chance(0.5) ? 40.0 : 0.0, .per_km = dice.chance(0.5) ? 1000.0 : 0.0}};
        if (dice.chance(0.4)) vehicle.breaks.push_back({some_seconds(dice, 60), some_windows(dice)});
        if (dice.chance(0.3)) vehicle.max_distance = Length::nearest(250);
        if (dice.chance(0.3)) vehicle.reloading = {{some_place()}, some_seconds(dice, 30)};
        if (dice.chance(0.3)) vehicle.rates.per_waiting_hour = 1800;
        problem.vehicles.push_back(vehicle);
    }
    return problem;
}

/// Less is better. It also checks the rules.
std::tuple<int, int, std::int64_t> rating_of(const Problem& problem, const Itineraries& itineraries) {
    std::tuple rating{0, 0, std::llround(objective_of(problem, itineraries) * 100)};
    std::set<TaskId> served;
    for (const Itinerary& itinerary : itineraries) {
        CHECK(itinerary.first_fault() == nullptr);
        for (const auto& [task, place] : itinerary.stops) {
            if (!task.valid()) continue;
            CHECK(served.insert(task).second);
            std::get<0>(rating) -= problem.tasks[task].priority;
            std::get<1>(rating) -= problem.tasks[task].prize ? 0 : 1;
        }
    }
    return rating;
}

Itineraries solve_by_tables(Problem& problem, const Budget& budget, const Plan& first = {}) {
    return solve(problem, first.empty() ? Plan(problem.vehicles.size()) : first, driver_by_tables(problem), budget,
                 Progress::unseen());
}

}  // namespace

TEST_CASE("ruin and recreate finds the best plan of small problems") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        Dice dice{seed};
        Problem problem = random_fleet_problem(dice, 6, 1 + seed % 3);
        const Budget budget{.seconds = 1e9, .iterations = 20'000, .seed = seed};
        const Plan found = anneal(Model{problem}, Plan(problem.vehicles.size()), budget, Progress::unseen()).plan();
        const Driver driver = driver_by_tables(problem);
        CHECK(rating_of(problem, Mender{problem, driver}.drive(found)) ==
              rating_of(problem, solve_by_tables(problem, budget)));
    }
}

TEST_CASE("a number of iterations gives one plan on any number of threads, and a first plan is never made worse") {
    Dice dice{7};
    Problem problem = random_fleet_problem(dice, 300, 45);
    const Itineraries found = solve_by_tables(problem, {.seconds = 1e9, .iterations = 4000, .threads = 1});
    const Plan plan = plan_of(found);
    CHECK(plan == plan_of(solve_by_tables(problem, {.seconds = 1e9, .iterations = 4000, .threads = 3})));
    CHECK(plan != plan_of(solve_by_tables(problem, {.seconds = 1e9, .iterations = 4000, .seed = 2})));
    CHECK(rating_of(problem, solve_by_tables(problem, {.seconds = 1e9, .iterations = 200, .seed = 3}, plan)) <=
          rating_of(problem, found));

    const Itineraries hasty = solve_by_tables(problem, {.seconds = -5});
    CHECK(rating_of(problem, found) < rating_of(problem, hasty));
    CHECK(std::get<1>(rating_of(problem, hasty)) < -150);
}

TEST_CASE("a plan keeps its rules on roads that are slower than the tables, and serves nearly as much") {
    Dice dice{3};
    Problem problem = random_fleet_problem(dice, 100, 20);
    const Problem truth = problem;
    const Driver driver = [&](VehicleId id, LocationId from, LocationId to, Duration departure) {
        fleet::Leg leg = driver_by_tables(truth)(id, from, to, departure);
        leg.time += Duration{leg.time.count * ((from.value + to.value) % 3) / 10};
        return leg;
    };
    const Budget budget{.seconds = 1e9, .iterations = 4000};
    const int served = -std::get<1>(rating_of(problem, solve_by_tables(problem, budget)));
    const Itineraries driven = solve(problem, Plan(problem.vehicles.size()), driver, budget, Progress::unseen());
    CHECK_FALSE(problem.tables.front().corrections.empty());
    CHECK(-std::get<1>(rating_of(problem, driven)) >= served - 3);
    for (const VehicleId id : driven.ids()) {
        for (const Itinerary::Drive& drive : driven[id].drives)
            CHECK(drive.leg.time == driver(id, drive.from, drive.to, {}).time);
    }
}

TEST_CASE("by the hour, nobody who leaves later arrives sooner, and the latest departure arrives just in time") {
    const LocationId from{1};
    const LocationId to{2};
    TravelTable table{.seconds = Matrix{3},
                      .periods{Matrix{3}},
                      .hours{{0, 1}, {1, 1}, {0, 1.5}},
                      .first_hour = Duration::nearest(7200)};
    table.seconds.at(from, to) = 1200;
    table.periods[0].at(from, to) = 3000;
    const Travel travel{table, {}};
    // Half of the way takes ten minutes, and the other half 25.
    CHECK(travel.time(from, to, Duration::nearest(10'200)) == Duration::nearest(2100));
    Duration last;
    for (Duration departure; departure < Duration::nearest(20'000); departure += Duration::nearest(37)) {
        const Duration arrival = departure + travel.time(from, to, departure);
        CHECK(arrival >= std::exchange(last, arrival));
        CHECK(std::abs((arrival - travel.time_until(from, to, arrival) - departure).count) <= 3);
    }
}

}  // namespace chemin::test

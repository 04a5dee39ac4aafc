#include <set>

#include "planning/fleet/schedule.hpp"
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
            table.metres(from, to) = table.seconds(from, to) = from == to ? 0 : 30 + static_cast<int>(dice.below(30));
        }
    }
    while (problem.tasks.size() < tasks) {
        Task task{.place = some_place(),
                  .setup = some_seconds(dice, 10),
                  .service = some_seconds(dice, 20),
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
        problem.vehicles.push_back(vehicle);
    }
    return problem;
}

/// Less is better. It also checks the rules.
std::tuple<int, int, double> rating_of(const Problem& problem, const Plan& plan) {
    std::tuple<int, int, double> rating{};
    std::set<TaskId> served;
    for (const VehicleId vehicle : plan.ids()) {
        if (!plan[vehicle].empty()) CHECK_FALSE(Scheduler{problem}.broken_rule(vehicle, plan[vehicle]).has_value());
        for (const TaskId task : plan[vehicle]) {
            CHECK(served.insert(task).second);
            std::get<0>(rating) -= problem.tasks[task].priority;
            --std::get<1>(rating);
        }
        std::get<2>(rating) += cost_of(problem, vehicle, plan[vehicle]);
    }
    return rating;
}

}  // namespace

TEST_CASE("ruin and recreate finds the best plan of small problems") {
    Progress unseen;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        Dice dice{seed};
        const Problem problem = random_fleet_problem(dice, 6, 1 + seed % 3);
        const Plan none(problem.vehicles.size());
        const Budget budget{.seconds = 1e9, .iterations = 20'000, .seed = seed};
        CHECK(rating_of(problem, solve_by_search(problem, none, budget, unseen)) ==
              rating_of(problem, solve(problem, none, budget, unseen)));
    }
}

TEST_CASE("a number of iterations gives one plan on any number of threads, and a first plan is never made worse") {
    Progress unseen;
    Dice dice{7};
    const Problem problem = random_fleet_problem(dice, 300, 45);
    const Plan none(problem.vehicles.size());
    const Plan plan = solve(problem, none, {.seconds = 1e9, .iterations = 4000, .threads = 1}, unseen);
    CHECK(plan == solve(problem, none, {.seconds = 1e9, .iterations = 4000, .threads = 3}, unseen));
    CHECK(plan != solve(problem, none, {.seconds = 1e9, .iterations = 4000, .seed = 2}, unseen));
    CHECK(rating_of(problem, solve(problem, plan, {.seconds = 1e9, .iterations = 200, .seed = 3}, unseen)) <=
          rating_of(problem, plan));

    const Plan hasty = solve(problem, none, {.seconds = 1e9, .is_interrupted = [] { return true; }}, unseen);
    CHECK(rating_of(problem, plan) < rating_of(problem, hasty));
    CHECK(std::get<1>(rating_of(problem, hasty)) < -150);
}

}  // namespace chemin::test

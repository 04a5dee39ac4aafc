#include "planning/fleet/solver.hpp"

#include "planning/fleet/annealer.hpp"
#include "planning/fleet/exhaustive.hpp"
#include "planning/fleet/mender.hpp"
#include "planning/fleet/sides.hpp"
#include "support/stopwatch.hpp"

namespace chemin::fleet {
namespace {

/// Of the time, for driving and mending a plan by the clock.
constexpr double kMendingShare = 0.06;

Budget share_of(Budget budget, double share) {
    budget.seconds *= share;
    if (budget.iterations) budget.iterations = std::ceil(static_cast<double>(*budget.iterations) * share);
    return budget;
}

/// Whether an order that the solution lacks has no way from any vehicle's start, or none to its end. It can then come
/// in only together with others, as a dock does with its gate.
bool needs_company(const Model& model, const Solution& solution) {
    return std::ranges::any_of(solution.unserved, [&](TaskId order) {
        const LocationId place = model.task(order).place;
        const auto is_joined = [&](const VehicleType& type) {
            return type.travel.usual_time(type.vehicle.start, place) + type.travel.usual_time(place, type.vehicle.end) <
                   kNever;
        };
        const std::vector<Neighbour>& near = model.neighbours[order];
        return std::ranges::none_of(model.types, is_joined) && near.size() > 1 &&
               near[1].separation < static_cast<float>(Matrix::kNoWay);
    });
}

/// Searches as if missing legs could be driven at a great cost, and then takes out what still needs one.
Plan bridge_gaps(Problem& problem, const Model& model, const Plan& first, const Budget& budget) {
    for (TravelTable& table : problem.tables) table.time_of_gap = {};
    Plan plan = anneal(model, first, budget, Progress::unseen()).plan();
    for (TravelTable& table : problem.tables) table.time_of_gap = kNever;
    Scheduler scheduler{problem};
    std::vector<TaskId> dropped;
    for (const VehicleId id : plan.ids()) scheduler.trim(id, plan[id], dropped);
    return plan;
}

Plan search(Problem& problem, const Model& model, const Plan& first, Budget budget, Progress& progress) {
    const Stopwatch watch;
    if (!model.has_gaps || std::ranges::all_of(problem.tables, &TravelTable::is_of_roads))
        return anneal(model, first, budget, progress).plan();
    Solution start = anneal(model, first, share_of(budget, 0), progress);
    if (needs_company(model, start)) {
        const Plan bridged = bridge_gaps(problem, model, start.plan(), share_of(budget, 0.5));
        start = std::ranges::min(start, anneal(model, bridged, share_of(budget, 0), progress), {}, &Solution::score);
    }
    budget.seconds -= watch.seconds();
    return anneal(model, start.plan(), budget, progress).plan();
}

/// Vehicles of one type are alike, so the first of them get the tours.
Plan packed(const Model& model, Plan plan) {
    Plan result(plan.size());
    IdVector<TypeId, std::size_t> used(model.types.size());
    for (const VehicleId id : plan.ids()) {
        const TypeId type = model.type_of[id];
        if (!plan[id].empty()) result[model.types[type].members[used[type]++]] = std::move(plan[id]);
    }
    return result;
}

void improve_sides(const Model& model, Plan& plan) {
    Draft draft{model};
    draft.load(Solution::of(model, plan));
    for (Tour& tour : draft.tours()) {
        const Score before = draft.score();
        choose_sides(model.problem, tour.type().vehicle, plan[tour.id()]);
        draft.assign(tour, plan[tour.id()]);
        draft.score() < before&& draft.is_sound() ? draft.commit() : draft.undo();
    }
    plan = draft.solution().plan();
}

Score score_of(const Model& model, const Itineraries& itineraries) {
    Score score{0, objective_of(model.problem, itineraries)};
    for (const TaskId order : Solution::of(model, plan_of(itineraries)).unserved) score.shortfall += model.worth(order);
    return score;
}

}  // namespace

Itineraries solve(Problem& problem, const Plan& first, const Driver& driver, const Budget& budget, Progress& progress) {
    const Stopwatch watch;
    Mender mender{problem, driver};
    Itineraries given = mender.drive(first);
    const Model model{problem};
    const bool has_clock =
        std::ranges::any_of(problem.tables, [](const TravelTable& own) { return !own.hours.empty(); });
    Budget left = budget;
    left.seconds = budget.seconds * (has_clock ? 1 - kMendingShare : 1) - watch.seconds();

    std::optional<Plan> plan = solve_exhaustively(model);
    if (!plan) plan = search(problem, model, plan_of(given), left, progress);
    const bool starts_anew = std::ranges::all_of(first, &Stops::empty);
    if (starts_anew) plan = packed(model, std::move(*plan));
    improve_sides(model, *plan);

    Itineraries found = mender.drive(std::move(*plan));
    Search mending{model, budget.seed};
    mender.serve_again(found, mending, model,
                       [&] { return watch.seconds() < budget.seconds && !budget.is_interrupted(); });
    return !starts_anew && score_of(model, given) <= score_of(model, found) ? given : found;
}

}  // namespace chemin::fleet

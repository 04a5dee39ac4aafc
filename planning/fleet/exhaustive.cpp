#include "planning/fleet/exhaustive.hpp"

#include "planning/fleet/solution.hpp"
#include "planning/fleet/tour.hpp"
#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

/// Bit i stands for the model's order i.
using OrderSet = std::size_t;

constexpr double kImpossible = std::numeric_limits<double>::infinity();

struct BestTour {
    double cost = kImpossible;
    Stops stops{};
};

/// How many sequences of tasks a vehicle can have, with each pickup before its delivery.
double sequence_count(std::size_t jobs, std::size_t shipments, std::size_t on_board = 0) {
    double count = 1;
    if (jobs > 0) count += static_cast<double>(jobs) * sequence_count(jobs - 1, shipments, on_board);
    if (shipments > 0) count += static_cast<double>(shipments) * sequence_count(jobs, shipments - 1, on_board + 1);
    if (on_board > 0) count += static_cast<double>(on_board) * sequence_count(jobs, shipments, on_board - 1);
    return count;
}

/// One vehicle's cheapest tour for each set of orders.
class TourEnumerator {
public:
    TourEnumerator(const Model& model, VehicleId id)
        : model_{model},
          id_{id},
          type_{model.types[model.type_of[id]]},
          scheduler_{model.problem},
          best_(OrderSet{1} << model.orders.size()) {}

    std::vector<BestTour> run() && {
        best_[0].cost = 0;
        extend(0, 0, type_.vehicle.rates.fixed);
        return std::move(best_);
    }

private:
    LocationId place() const { return stops_.empty() ? type_.vehicle.start : stops_.back().place; }

    void extend(OrderSet begun, OrderSet on_board, double cost) {
        WorkLimit::spend();
        const bool is_at_task = !stops_.empty() && stops_.back().task.valid();
        if (is_at_task && on_board == 0) close(best_[begun], cost + type_.costs(place(), type_.vehicle.end));
        const auto go_on = [&](Stop stop, OrderSet now_begun, OrderSet now_on_board) {
            const double leg = type_.costs(place(), stop.place);
            stops_.push_back(stop);
            extend(now_begun, now_on_board, cost + leg);
            stops_.pop_back();
        };
        for (std::size_t i = 0; i < model_.orders.size(); ++i) {
            const OrderSet bit = OrderSet{1} << i;
            const TaskId order = model_.orders[i];
            if ((begun & ~on_board & bit) != 0) continue;
            const TaskId task = (on_board & bit) != 0 ? delivery_of(order) : order;
            for (const LocationId side : model_.task(task).sides())
                go_on({task, side}, begun | bit, model_.problem.is_shipment(order) ? on_board ^ bit : on_board);
        }
        if (!is_at_task && !(stops_.empty() && type_.vehicle.underway)) return;
        for (const LocationId depot : type_.vehicle.reloading.depots) go_on({{}, depot}, begun, on_board);
    }

    void close(BestTour& best, double cost_of_legs) {
        if (cost_of_legs >= best.cost) return;
        const Rating rating = scheduler_.rate(id_, stops_);
        if (!rating.breach && cost_of_legs + rating.cost < best.cost) best = {cost_of_legs + rating.cost, stops_};
    }

    const Model& model_;
    VehicleId id_;
    const VehicleType& type_;
    Scheduler scheduler_;
    Stops stops_;
    std::vector<BestTour> best_;
};

bool is_tiny(const Model& model) {
    constexpr std::size_t kMostOrders = 8;
    constexpr double kMostSequences = 2e6;
    // The last finish is no sum over the vehicles.
    if (model.orders.size() > kMostOrders || model.problem.objective.finish > 0) return false;
    std::size_t shipments = 0;
    double sides = 1;
    for (const TaskId order : model.orders) {
        sides *= model.task(order).side_count;
        if (!model.problem.is_shipment(order)) continue;
        sides *= model.task(delivery_of(order)).side_count;
        ++shipments;
    }
    double variants = 0;
    for (const VehicleType& type : model.types)
        variants += sides * std::pow(type.vehicle.reloading.depots.size() + 1, model.orders.size() + shipments);
    return shipments < 6 && sequence_count(model.orders.size() - shipments, shipments) * variants <= kMostSequences;
}

}  // namespace

std::optional<Plan> solve_exhaustively(const Model& model) {
    if (!is_tiny(model)) return std::nullopt;
    // For each set of orders, the cheapest way for the vehicles so far to serve just that set.
    const OrderSet all = (OrderSet{1} << model.orders.size()) - 1;
    std::vector<Solution> best(all + 1, {.score{0, kImpossible}});
    best[0].score.cost = 0;
    for (const VehicleType& type : model.types) {
        const std::vector<BestTour> tours = TourEnumerator{model, type.members.front()}.run();
        for (const VehicleId vehicle :
             std::span{type.members}.first(std::min(type.members.size(), model.orders.size()))) {
            for (OrderSet served = all; served != 0; --served) {
                for (OrderSet own = served; own != 0; own = (own - 1) & served) {
                    if (best[served ^ own].score.cost + tours[own].cost >= best[served].score.cost) continue;
                    best[served] = best[served ^ own];
                    best[served].add({.routes{{vehicle, tours[own].stops}}, .score{0, tours[own].cost}});
                }
            }
        }
    }
    for (OrderSet served = 0; served <= all; ++served) {
        for (std::size_t i = 0; i < model.orders.size(); ++i) {
            if ((served >> i & 1) != 0) continue;
            best[served].score.shortfall += model.worth(model.orders[i]);
            best[served].score.cost += model.task(model.orders[i]).prize.value_or(0);
        }
    }
    std::erase_if(best, [](const Solution& solution) { return solution.score.cost == kImpossible; });
    Plan plan(model.problem.vehicles.size());
    for (Solution::Route& route : std::ranges::min_element(best, {}, &Solution::score)->routes)
        plan[route.vehicle] = std::move(route.stops);
    return plan;
}

}  // namespace chemin::fleet

#include "planning/fleet/exhaustive.hpp"

#include "planning/fleet/schedule.hpp"
#include "planning/fleet/solution.hpp"
#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

/// Bit i stands for the model's order i.
using OrderSet = std::size_t;

constexpr double kImpossible = std::numeric_limits<double>::infinity();

struct BestTour {
    double cost = kImpossible;
    std::vector<TaskId> tasks{};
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
    TourEnumerator(const Model& model, VehicleId vehicle)
        : model_{model}, vehicle_{vehicle}, scheduler_{model.problem}, best_(OrderSet{1} << model.orders.size()) {}

    std::vector<BestTour> run() && {
        best_[0].cost = 0;
        extend(0, 0);
        return std::move(best_);
    }

private:
    void extend(OrderSet begun, OrderSet on_board) {
        WorkLimit::spend();
        if (on_board == 0) {
            const double cost = cost_of(model_.problem, vehicle_, tasks_);
            if (cost < best_[begun].cost && !scheduler_.broken_rule(vehicle_, tasks_)) best_[begun] = {cost, tasks_};
        }
        for (std::size_t i = 0; i < model_.orders.size(); ++i) {
            const OrderSet bit = OrderSet{1} << i;
            const TaskId order = model_.orders[i];
            if ((begun & ~on_board & bit) != 0) continue;
            tasks_.push_back((on_board & bit) != 0 ? delivery_of(order) : order);
            extend(begun | bit, model_.is_shipment(order) ? on_board ^ bit : on_board);
            tasks_.pop_back();
        }
    }

    const Model& model_;
    VehicleId vehicle_;
    Scheduler scheduler_;
    std::vector<TaskId> tasks_;
    std::vector<BestTour> best_;
};

bool is_tiny(const Model& model) {
    constexpr std::size_t kMostOrders = 8;
    constexpr double kMostSequences = 2e6;
    if (model.orders.size() > kMostOrders) return false;
    const auto shipments = static_cast<std::size_t>(
        std::ranges::count_if(model.orders, [&](TaskId order) { return model.is_shipment(order); }));
    return shipments < 6 &&
           sequence_count(model.orders.size() - shipments, shipments) * static_cast<double>(model.types.size()) <=
               kMostSequences;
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
                    best[served].add({.routes{{vehicle, tours[own].tasks}}, .score{0, tours[own].cost}});
                }
            }
        }
    }
    for (OrderSet served = 0; served <= all; ++served) {
        for (std::size_t i = 0; i < model.orders.size(); ++i)
            best[served].score.shortfall += (served >> i & 1) == 0 ? model.worth(model.orders[i]) : 0;
    }
    std::erase_if(best, [](const Solution& solution) { return solution.score.cost == kImpossible; });
    Plan plan(model.problem.vehicles.size());
    for (Solution::Route& route : std::ranges::min_element(best, {}, &Solution::score)->routes)
        plan[route.vehicle] = std::move(route.tasks);
    return plan;
}

}  // namespace chemin::fleet

#pragma once

#include "planning/fleet/model.hpp"

namespace chemin::fleet {

/// Less is better. As in VROOM, priorities come first, then the number of tasks, and then the cost.
struct Score {
    std::int64_t shortfall = 0;  ///< The worth of the orders that are not served.
    double cost = 0;             ///< With the prizes that are lost, and all of the `Objective`.

    auto operator<=>(const Score&) const = default;
};

/// A plan for all vehicles and orders of a model, or for a part of them.
struct Solution {
    struct Route {
        VehicleId vehicle;
        Stops stops{};
    };

    std::vector<Route> routes{};  ///< Idle vehicles too.
    std::vector<TaskId> unserved{};
    Score score{};
    double finish_cost = 0;  ///< The part of the score that the last vehicle causes.

    /// The orders that the plan lacks are unserved. It has no score yet.
    static Solution of(const Model& model, const Plan& plan) {
        Solution solution;
        IdVector<TaskId, bool> is_served(model.problem.tasks.size());
        for (const VehicleId vehicle : plan.ids()) {
            solution.routes.push_back({vehicle, plan[vehicle]});
            for (const Stop& stop : plan[vehicle]) {
                if (stop.task.valid()) is_served[stop.task] = true;
            }
        }
        std::ranges::copy_if(model.orders, std::back_inserter(solution.unserved),
                             [&](TaskId order) { return !is_served[order]; });
        return solution;
    }

    /// It must have all vehicles.
    Plan plan() const {
        Plan stops(routes.size());
        for (const Route& route : routes) stops[route.vehicle] = route.stops;
        return stops;
    }

    /// Takes in another part.
    void add(const Solution& part) {
        routes.insert(routes.end(), part.routes.begin(), part.routes.end());
        unserved.insert(unserved.end(), part.unserved.begin(), part.unserved.end());
        score = {score.shortfall + part.score.shortfall,
                 score.cost + part.score.cost - std::min(finish_cost, part.finish_cost)};
        finish_cost = std::max(finish_cost, part.finish_cost);
    }

    std::size_t busy_vehicles() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(routes, [](const Route& route) { return !route.stops.empty(); }));
    }
};

}  // namespace chemin::fleet

#pragma once

#include "planning/fleet/model.hpp"

namespace chemin::fleet {

/// Less is better. As in VROOM, priorities come first, then the number of tasks, and then the cost.
struct Score {
    std::int64_t shortfall = 0;  ///< The worth of the orders that are not served.
    double cost = 0;

    auto operator<=>(const Score&) const = default;
};

/// A plan for all vehicles and orders of a model, or for a part of them.
struct Solution {
    struct Route {
        VehicleId vehicle;
        std::vector<TaskId> tasks{};
    };

    std::vector<Route> routes{};  ///< Idle vehicles too.
    std::vector<TaskId> unserved{};
    Score score{};

    /// Takes in another part.
    void add(const Solution& part) {
        routes.insert(routes.end(), part.routes.begin(), part.routes.end());
        unserved.insert(unserved.end(), part.unserved.begin(), part.unserved.end());
        score = {score.shortfall + part.score.shortfall, score.cost + part.score.cost};
    }

    std::size_t busy_vehicles() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(routes, [](const Route& route) { return !route.tasks.empty(); }));
    }
};

}  // namespace chemin::fleet

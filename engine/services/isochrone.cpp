#include "routing/isochrone/isochrone.hpp"

#include <fmt/core.h>

#include "engine/query.hpp"

namespace chemin {

IsochroneResult Engine::isochrone(const Request& request) const {
    Query query{*this, Service::isochrone, request};
    query.expect_coordinates(1, 1);
    const std::vector<double>& limits = request.options.limits;
    if (limits.empty())
        throw Refusal{Code::invalid_options, "The isochrone service needs limits, such as limits=300,600"};
    if (limits.size() > query.limits().isochrone_limits)
        throw Refusal{Code::too_big,
                      fmt::format("limits may have at most {} elements", query.limits().isochrone_limits)};
    const Direction direction = request.options.reverse ? Direction::backward : Direction::forward;

    IsochroneResult result{{query.result().snapshot, query.costing().without_penalties()}};
    const Costing& costing = result.costing;
    const auto cost_of = [&](double limit) {
        return static_cast<Cost>(std::min(limit * costing.cost_per_unit(), static_cast<double>(kInfinity) / 2));
    };
    result.centre = isochrone_centre(query.router(), costing, query.waypoints().front(), direction);
    const Reach reach{query.router().finder().tree(), costing, result.centre, direction,
                      cost_of(std::ranges::max(limits))};
    for (const double limit : limits)
        result.areas.push_back(
            {limit, outline_reach(costing.network(), result.centre.location, reach.within(cost_of(limit)))});
    return result;
}

}  // namespace chemin

#include "routing/isochrone/isochrone.hpp"

#include <fmt/core.h>

#include "engine/query.hpp"

namespace chemin {

IsochroneResult Engine::isochrone(const Request& request) const {
    Query query{*this, Service::isochrone, request};
    query.expect_coordinates(1, query.limits().route_coordinates);
    const std::vector<double>& limits = request.options.limits;
    if (limits.empty())
        throw Refusal{Code::invalid_options, "The isochrone service needs limits, such as limits=300,600"};
    if (limits.size() > query.limits().isochrone_limits)
        throw Refusal{Code::too_big,
                      fmt::format("limits may have at most {} elements", query.limits().isochrone_limits)};
    if (request.options.reverse && !request.options.depart_at.empty())
        throw Refusal{Code::invalid_options, "A reverse isochrone takes arrive_by, not depart_at"};
    const bool is_reverse = request.options.reverse || !request.options.arrive_by.empty();
    const Direction direction = is_reverse ? Direction::backward : Direction::forward;

    IsochroneResult result{{query.result().snapshot, query.costing().without_penalties()}};
    const Costing& costing = result.costing;
    const auto cost_of = [&](double limit) {
        return static_cast<Cost>(std::min(limit * costing.cost_per_unit(), static_cast<double>(kInfinity) / 2));
    };
    for (const Waypoint& waypoint : query.waypoints())
        result.centres.push_back(isochrone_centre(query.router(), costing, waypoint, direction));
    const Reach reach{query.router().finder(), costing, result.centres, direction, cost_of(std::ranges::max(limits))};
    for (const double limit : limits) result.areas.push_back({limit, {}});
    std::vector<std::reference_wrapper<IsochroneResult::Area>> rising(result.areas.begin(), result.areas.end());
    std::ranges::stable_sort(rising, {}, [](const IsochroneResult::Area& area) { return area.limit; });
    ReachOutliner outliner{costing, result.centres, limits.size()};
    for (IsochroneResult::Area& area : rising) area.outlines = outliner.outline(reach.within(cost_of(area.limit)));
    return result;
}

}  // namespace chemin

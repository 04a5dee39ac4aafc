#include "routing/clock/route_times.hpp"

namespace chemin {

void time_leg(const Costing& costing, Leg& leg, Instant departure) {
    const auto driven = std::make_shared<std::vector<Quantities>>(leg.traversals.size());
    leg.used = {};
    for (std::size_t i = 0; i < leg.traversals.size(); ++i) {
        Traversal& traversal = leg.traversals[i];
        const std::optional<Quantities> used =
            used_at(costing.network(), *costing.clock(), {traversal.directed, traversal.from, traversal.to},
                    departure + leg.used.duration + traversal.turn, Direction::forward);
        traversal.timed = used ? &((*driven)[i] = *used) : nullptr;
        leg.used += traversal.used(costing.roads());
    }
    leg.timed = driven;
    leg.departure = departure;
}

void set_times(const Costing& costing, Route& route) {
    const Clock* clock = costing.clock();
    if (clock == nullptr) return;
    if (!route.departure) {
        route.departure = clock->direction() == Direction::forward
                              ? clock->anchor()
                              : whole_second(clock->anchor() - route.used().duration);
    }
    Instant time = *route.departure;
    for (Leg& leg : route.legs) {
        if (costing.varies()) time_leg(costing, leg, time);
        leg.departure = time;
        time = time + leg.used.duration;
    }
}

}  // namespace chemin

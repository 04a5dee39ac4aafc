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

bool drive_by_clock(const Costing& costing, Route& route) {
    const Clock& clock = *costing.clock();
    Leg& leg = route.legs.front();
    const bool departs = clock.direction() == Direction::forward;
    Instant time = costing.anchor((departs ? route.snaps.front() : route.snaps.back()).edge);
    for (auto part = leg.traversals.rbegin(); !departs && part != leg.traversals.rend(); ++part) {
        const std::optional<Quantities> used =
            part->walk != nullptr
                ? part->walk->used
                : used_at(costing.network(), clock, {part->directed, part->from, part->to}, time, Direction::backward);
        if (!used) return false;
        time = time - used->duration - part->turn;
    }
    route.departure = time = whole_second(time);
    time_leg(costing, leg, time);
    return std::ranges::all_of(leg.traversals, [&](const Traversal& part) {
        const Instant entered = std::exchange(time, time + part.used(costing.roads()).duration) + part.turn;
        return part.walk != nullptr ||
               (part.timed != nullptr && is_open_at(costing.roads(), clock, part.vertex, entered));
    });
}

void set_times(const Costing& costing, Route& route) {
    const Clock* clock = costing.clock();
    if (clock == nullptr) return;
    if (!route.departure) {
        route.departure = clock->direction() == Direction::forward
                              ? costing.anchor(route.snaps.front().edge)
                              : whole_second(costing.anchor(route.snaps.back().edge) - route.used().duration);
    }
    Instant time = *route.departure;
    for (Leg& leg : route.legs) {
        if (costing.varies() && (!leg.timed || leg.departure != time)) time_leg(costing, leg, time);
        leg.departure = time;
        time = time + leg.used.duration;
    }
}

}  // namespace chemin

#include "routing/clock/moment.hpp"

namespace chemin {

Moment Stepper::leave(Position from, Moment moment) const {
    const Roads& roads = costing_.roads();
    const DirectedEdge directed = roads.directed_edge_of[from.vertex];
    if (!costing_.allows_gate_after(directed)) return {};
    return drive(from, {from.vertex, roads.length(directed)}, roads.charge_after(directed), moment);
}

Moment Stepper::drive(Position from, Position to, Money charge, Moment moment) const {
    assert(is_ahead(from, to));
    const bool is_forward = direction_ == Direction::forward;
    const EdgeInterval part{costing_.roads().directed_edge_of[from.vertex], from.at, to.at};
    if (!costing_.allows(from.vertex) || costing_.avoids(part)) return {};
    moment = is_forward ? enter(from.vertex, walk(from.walk, moment)) : walk(to.walk, moment);
    if (!moment.is_reached()) return {};
    std::optional<Quantities> used = used_at(costing_.network(), *costing_.clock(), part, moment.time, direction_);
    if (!used) return {};
    used->charge += charge;
    moment = {moment.cost + costing_.weigh(*used, costing_.factor(part.directed, part.from, part.to)),
              moved(moment.time, used->duration, direction_)};
    if (!is_forward) moment = enter(from.vertex, moment);
    return moment.is_reached() ? walk(is_forward ? to.walk : from.walk, moment) : Moment{};
}

Moment Stepper::enter(VertexId vertex, Moment moment) const {
    constexpr Duration kEarliest{12 * kHour.count};
    const Clock& clock = *costing_.clock();
    for (Instant time = moment.time; moment.time - time <= kEarliest;) {
        if (is_open_at(costing_.roads(), clock, vertex, time)) return {moment.cost + (moment.time - time).count, time};
        if (!may_arrive_early_) break;
        // A whole second before the minute, since departures are whole seconds.
        time = clock.boundary(time + Duration{1}, kMinute, Direction::backward) - kSecond;
    }
    return {};
}

}  // namespace chemin

#include "routing/clock/moment.hpp"

#include <cassert>

namespace chemin {

std::vector<TimedPosition> at_time(std::span<const Position> positions, Instant time) {
    std::vector<TimedPosition> timed;
    timed.reserve(positions.size());
    for (const Position position : positions) timed.push_back({position, {0, time}});
    return timed;
}

template <class M>
M Stepper::drive(Position from, Position to, M moment, Money charge) const {
    assert(is_ahead(from, to));
    const EdgeInterval part{costing_.roads().directed_edge_of[from.vertex], from.at, to.at};
    if (!moment.is_reached() || !costing_.allows(from.vertex) || costing_.avoids(part)) return {};
    moment = walk(is_forward() ? from.walk : to.walk, moment);
    if (is_forward() && !head_start(from.vertex, moment.time)) return {};

    std::optional<Quantities> used = used_at(costing_.network(), *costing_.clock(), part, moment.time, direction_);
    if (!used) return {};
    used->charge += charge;
    moment = after(moment, costing_.weigh(*used, costing_.factor(part.directed, part.from, part.to)), *used);
    if constexpr (std::is_same_v<M, Tally>) moment.conditions |= conditions_on(costing_.roads(), from.vertex);
    if (is_forward()) return walk(to.walk, moment);

    const std::optional<Duration> early = head_start(from.vertex, moment.time);
    return early ? walk(from.walk, after(moment, early->count, {.duration = *early})) : M{};
}

template Moment Stepper::drive(Position, Position, Moment, Money) const;
template Tally Stepper::drive(Position, Position, Tally, Money) const;

std::optional<Duration> Stepper::head_start(VertexId vertex, Instant time) const {
    constexpr Duration kEarliest{12 * kHour.count};
    if (!costing_.roads().schedules) return Duration{};
    if (gates_ == Gates::ignore)
        return is_shut(costing_.roads(), shut_, vertex) ? std::nullopt : std::optional{Duration{}};
    const Clock& clock = *costing_.clock();
    for (Instant tried = time; time - tried <= kEarliest;) {
        if (is_open_at(costing_.roads(), clock, vertex, tried)) return time - tried;
        if (gates_ == Gates::obey) break;
        // A whole second before the minute, since departures are whole seconds.
        tried = clock.boundary(tried + Duration{1}, kMinute, Direction::backward, ZoneId{0}) - kSecond;
    }
    return std::nullopt;
}

bool Stepper::may_open_later(VertexId vertex) const {
    const LiveRoads& roads = costing_.roads();
    const Instant time = costing_.clock()->anchor(ZoneId{0});
    const Interval near{time - kDay, time + kDay};
    return std::ranges::any_of(roads.rows.of_edges[roads.directed_edge_of[vertex]], [&](const TrafficRow& row) {
        return row.km_per_hour == 0 && row.dates.overlaps(near) && !row.dates.covers(near);
    });
}

std::vector<Goal> Stepper::goals_at(std::span<const Position> positions) const {
    std::vector<Goal> goals;
    goals.reserve(2 * positions.size());
    for (const Position position : positions) {
        if (is_forward() || position.at == Length{}) {
            goals.push_back({position.vertex, position});
            continue;
        }
        for (const Arc& arc : costing_.graph().out[position.vertex]) goals.push_back({arc.other, position, arc});
    }
    return goals;
}

TimedPath Stepper::direct(std::span<const TimedPosition> starts, std::span<const Position> goals) const {
    TimedPath best;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        for (const Position goal : goals) {
            const auto [from, to] =
                is_forward() ? std::pair{starts[i].position, goal} : std::pair{goal, starts[i].position};
            const Moment moment = is_ahead(from, to) ? drive(from, to, starts[i].moment) : Moment{};
            if (moment.cost < best.moment.cost) best = {moment, i, {goal.vertex, goal}};
        }
    }
    return best;
}

Moment Stepper::follow(TimedPosition start, const TimedPath& path) const {
    if (path.vertices.empty()) return direct({&start, 1}, {&path.goal.position, 1}).moment;
    Moment moment;
    for_each_start(start.position, start.moment, [&](VertexId vertex, Moment reached) {
        if (vertex == path.vertices.front()) moment = reached;
    });
    for (std::size_t i = 1; i < path.vertices.size(); ++i) {
        const VertexId from = path.vertices[i - 1];
        const VertexId to = path.vertices[i];
        const Graph& graph = costing_.graph();
        moment = step(from, {to, is_forward() ? graph.cost_of_arc(from, to) : graph.cost_of_arc(to, from)}, moment);
    }
    return finish(path.goal, moment);
}

}  // namespace chemin

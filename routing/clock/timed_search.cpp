#include "routing/clock/timed_search.hpp"

#include <algorithm>

#include "support/sorted.hpp"
#include "support/work_limit.hpp"

namespace chemin {

Instant first_time(std::span<const TimedPosition> starts, Direction direction) {
    const auto lateness = [&](const TimedPosition& start) { return elapsed({}, start.moment.time, direction); };
    return std::ranges::min(starts, {}, lateness).moment.time;
}

// The fewer hours a bound has to allow for, the closer it is. So the search first assumes that the trip ends within its
// phase, and gives up once any trip that does not would be cheaper. Then it allows for one more phase.
TimedPath TimedSearch::to_one(const Method& method, const Stepper& stepper, std::span<const TimedPosition> starts,
                              std::span<const Position> goals) {
    constexpr int kMostPhases = 3;
    const Costing& costing = stepper.costing();
    const Direction direction = stepper.direction();
    const std::array places{std::vector(goals.begin(), goals.end())};
    const Period always = Period::always(costing.roads());
    settled_ = 0;
    const auto search_within = [&](const Period& period, std::optional<Instant> end) {
        const PeriodBound bound = method.periods != nullptr ? method.periods->bound(period) : PeriodBound{};
        if (end && bound.terms.empty()) return TimedPath{};
        potential_.aim(bound, seeds_at(stepper, period, stepper.goals_at(goals)), direction);
        const Cost most = end ? cost_beyond(stepper, starts, *end, bound.cost_of_time) : kInfinity;
        return std::move(find(stepper, starts, places, most).front());
    };
    const Instant first = first_time(starts, direction);
    Instant end = first;
    for (int phases = 0; phases < kMostPhases && method.periods != nullptr && costing.least_cost_of_time() > 0;
         ++phases) {
        end = Phase::from(costing.roads(), *costing.clock(), end, direction).end;
        const Period period =
            Period::during(costing.roads(), *costing.clock(), {std::min(first, end), std::max(first, end)}, direction);
        if (period == always) break;
        if (TimedPath found = search_within(period, end); found.moment.is_reached()) return found;
    }
    return search_within(always, std::nullopt);
}

Cost TimedSearch::cost_beyond(const Stepper& stepper, std::span<const TimedPosition> starts, Instant end,
                              double cost_of_time) {
    Cost least = kInfinity;
    for (const TimedPosition& start : starts) {
        stepper.for_each_start(start.position, start.moment, [&](VertexId vertex, Moment moment) {
            const auto rest = static_cast<double>(elapsed(moment.time, end, stepper.direction()).count);
            least =
                std::min(least, moment.cost + static_cast<Cost>(cost_of_time * rest) + potential_.timeless(vertex) - 1);
        });
    }
    return least;
}

std::vector<TimedPath> TimedSearch::to_many(const Stepper& stepper, std::span<const TimedPosition> starts,
                                            std::span<const std::vector<Position>> places) {
    potential_.aim({}, {}, stepper.direction());
    settled_ = 0;
    return find(stepper, starts, places, kInfinity);
}

void TimedSearch::explore(const Stepper& stepper, std::span<const TimedPosition> starts, Cost horizon,
                          const Visitor& visit) {
    potential_.aim({}, {}, stepper.direction());
    settled_ = 0;
    begin(stepper, starts);
    for (VertexId vertex; (vertex = settle(stepper, horizon + 1)).valid();) visit(vertex, labels_[vertex].moment);
}

std::vector<TimedPath> TimedSearch::find(const Stepper& stepper, std::span<const TimedPosition> starts,
                                         std::span<const std::vector<Position>> places, Cost most) {
    std::vector<PlaceGoal> goals;
    for (std::size_t place = 0; place < places.size(); ++place) {
        for (const Goal& goal : stepper.goals_at(places[place])) goals.push_back({goal, place});
    }
    std::ranges::stable_sort(goals, {}, &Goal::vertex);

    std::vector<TimedPath> best(places.size());
    std::size_t missing = places.size();
    Cost limit = most;
    const auto offer = [&](std::size_t place, TimedPath path) {
        if (path.moment.cost > most || path.moment.cost >= best[place].moment.cost) return;
        const bool is_first = !std::exchange(best[place], std::move(path)).moment.is_reached();
        if ((is_first && --missing == 0) || places.size() == 1)
            limit =
                std::ranges::max_element(best, {}, [](const TimedPath& one) { return one.moment.cost; })->moment.cost;
    };
    for (std::size_t place = 0; place < places.size(); ++place) offer(place, stepper.direct(starts, places[place]));
    begin(stepper, starts);
    for (VertexId vertex; (vertex = settle(stepper, limit)).valid();) {
        const Label& label = labels_[vertex];
        for (const PlaceGoal& goal : equal_range_by(goals, vertex, &Goal::vertex))
            offer(goal.place, {stepper.finish(goal, label.moment), label.start, goal, {vertex}});
    }
    for (TimedPath& path : best) {
        while (!path.vertices.empty() && labels_[path.vertices.back()].parent.valid())
            path.vertices.push_back(labels_[path.vertices.back()].parent);
        std::ranges::reverse(path.vertices);
    }
    return best;
}

void TimedSearch::begin(const Stepper& stepper, std::span<const TimedPosition> starts) {
    const Graph& graph = stepper.costing().graph();
    queue_.clear();
    if (++stamp_ == 0 || labels_.size() < graph.vertex_count()) {
        labels_.assign(graph.vertex_count(), {});
        stamp_ = 1;
    }
    for (std::uint32_t i = 0; i < starts.size(); ++i) {
        stepper.for_each_start(starts[i].position, starts[i].moment, [&](VertexId vertex, Moment moment) {
            relax(stepper, vertex, {moment, {}, i});
        });
    }
}

VertexId TimedSearch::settle(const Stepper& stepper, Cost limit) {
    while (!queue_.empty() && labels_[queue_.top().vertex].moment.cost != queue_.top().key.second) queue_.pop();
    if (queue_.empty() || queue_.top().key.first >= limit) return {};
    WorkLimit::spend();
    ++settled_;
    const VertexId vertex = queue_.pop().vertex;
    const Label label = labels_[vertex];
    const Graph& graph = stepper.costing().graph();
    if (!stepper.is_forward()) {
        for (const Arc& turn : graph.in[vertex]) {
            if (labels_[turn.other].stamp == stamp_ && labels_[turn.other].moment.cost <= label.moment.cost) continue;
            relax(stepper, turn.other, {stepper.step(vertex, turn, label.moment), vertex, label.start});
        }
    } else if (const Moment left = stepper.leave({vertex, {}}, label.moment); left.is_reached()) {
        for (const Arc& turn : graph.out[vertex])
            relax(stepper, turn.other, {stepper.turn(turn, left), vertex, label.start});
    }
    return vertex;
}

// A vertex that is closed at this moment gets no label, so that a later one may still pass it.
void TimedSearch::relax(const Stepper& stepper, VertexId vertex, Label offered) {
    const Costing& costing = stepper.costing();
    const auto [cost, time] = offered.moment;
    Label& label = labels_[vertex];
    if (cost >= (label.stamp == stamp_ ? label.moment.cost : kInfinity)) return;
    if (stepper.is_forward() && !is_open_at(costing.roads(), *costing.clock(), vertex, time)) return;
    if (label.stamp != stamp_) prefetch_drive(costing.network(), vertex);
    offered.potential = label.stamp == stamp_ ? label.potential : potential_(vertex);
    offered.stamp = stamp_;
    label = offered;
    queue_.push({{cost + label.potential, cost}, vertex});
}

}  // namespace chemin

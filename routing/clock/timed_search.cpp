#include "routing/clock/timed_search.hpp"

#include "support/sorted.hpp"
#include "support/work_limit.hpp"

namespace chemin {

std::vector<TimedPosition> at_time(std::span<const Position> positions, Instant time) {
    std::vector<TimedPosition> timed;
    timed.reserve(positions.size());
    for (const Position position : positions) timed.push_back({position, {0, time}});
    return timed;
}

TimedSearch::Found TimedSearch::to_one(const Method& method, const Stepper& stepper,
                                       std::span<const TimedPosition> starts, std::span<const Position> goals) {
    potential_.aim(method, stepper, starts, goals);
    goals_.clear();
    add_goals(stepper, goals, 0);
    const Found found = find(stepper, starts, 1).front();
    potential_.release();
    return found;
}

std::vector<TimedSearch::Found> TimedSearch::to_many(const Stepper& stepper, std::span<const TimedPosition> starts,
                                                     std::span<const std::vector<Position>> places) {
    potential_.release();
    goals_.clear();
    for (std::size_t place = 0; place < places.size(); ++place) add_goals(stepper, places[place], place);
    return find(stepper, starts, places.size());
}

void TimedSearch::explore(const Stepper& stepper, std::span<const TimedPosition> starts, Cost horizon,
                          const Visitor& visit) {
    potential_.release();
    begin(stepper, starts);
    for (VertexId vertex; (vertex = settle(stepper, horizon + 1)).valid();) visit(vertex, labels_[vertex].moment);
}

// Each goal is listed under its own vertex, if only to be found by a start on that vertex.
void TimedSearch::add_goals(const Stepper& stepper, std::span<const Position> goals, std::size_t place) {
    for (const Position goal : goals) {
        goals_.push_back({goal.vertex, goal, place});
        if (stepper.direction() == Direction::forward || goal.at == Length{}) continue;
        for (const Arc& turn : stepper.costing().graph().out[goal.vertex])
            goals_.push_back({turn.other, goal, place, turn});
    }
}

std::vector<TimedSearch::Found> TimedSearch::find(const Stepper& stepper, std::span<const TimedPosition> starts,
                                                  std::size_t places) {
    const bool is_forward = stepper.direction() == Direction::forward;
    std::ranges::stable_sort(goals_, {}, &Goal::vertex);
    std::vector<Found> best(places);
    std::size_t missing = places;
    Cost limit = kInfinity;
    const auto offer = [&](const Goal& goal, Moment moment, std::size_t start, VertexId last) {
        Found& known = best[goal.place];
        if (moment.cost >= known.moment.cost) return;
        const bool is_first = !known.moment.is_reached();
        known = {moment, start, goal.position, last};
        if ((is_first && --missing == 0) || places == 1)
            limit = std::ranges::max(best, {}, [](const Found& one) { return one.moment.cost; }).moment.cost;
    };
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const auto [position, moment] = starts[i];
        for (const Goal& goal : equal_range_by(goals_, position.vertex, &Goal::vertex)) {
            const auto [from, to] =
                is_forward ? std::pair{position, goal.position} : std::pair{goal.position, position};
            if (!goal.turn && is_ahead(from, to)) offer(goal, stepper.drive(from, to, moment), i, {});
        }
    }
    begin(stepper, starts);
    for (VertexId vertex; (vertex = settle(stepper, limit)).valid();) {
        const Label& label = labels_[vertex];
        for (const Goal& goal : equal_range_by(goals_, vertex, &Goal::vertex)) {
            if (is_forward) {
                offer(goal, stepper.drive({vertex, {}}, goal.position, label.moment), label.start, vertex);
            } else if (goal.turn) {
                offer(goal, stepper.leave(goal.position, stepper.turn(*goal.turn, label.moment)), label.start, vertex);
            } else if (goal.position.at == Length{}) {
                offer(goal, stepper.walk(goal.position.walk, label.moment), label.start, vertex);
            }
        }
    }
    return best;
}

void TimedSearch::begin(const Stepper& stepper, std::span<const TimedPosition> starts) {
    const Graph& graph = stepper.costing().graph();
    queue_.clear();
    settled_ = 0;
    if (++stamp_ == 0 || labels_.size() < graph.vertex_count()) {
        labels_.assign(graph.vertex_count(), {});
        stamp_ = 1;
    }
    for (std::uint32_t i = 0; i < starts.size(); ++i) {
        const auto [position, moment] = starts[i];
        if (stepper.direction() == Direction::backward) {
            relax(stepper, position.vertex, {stepper.drive({position.vertex, {}}, position, moment), {}, i});
        } else if (position.at == Length{}) {
            relax(stepper, position.vertex, {stepper.walk(position.walk, moment), {}, i});
        } else if (const Moment left = stepper.leave(position, moment); left.is_reached()) {
            for (const Arc& turn : graph.out[position.vertex])
                relax(stepper, turn.other, {stepper.turn(turn, left), {}, i});
        }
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
    if (stepper.direction() == Direction::backward) {
        for (const Arc& turn : graph.in[vertex]) {
            if (labels_[turn.other].stamp == stamp_ && labels_[turn.other].moment.cost <= label.moment.cost) continue;
            relax(stepper, turn.other,
                  {stepper.leave({turn.other, {}}, stepper.turn(turn, label.moment)), vertex, label.start});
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
    if (cost >= (labels_[vertex].stamp == stamp_ ? labels_[vertex].moment.cost : kInfinity)) return;
    if (stepper.direction() == Direction::forward && !is_open_at(costing.roads(), *costing.clock(), vertex, time))
        return;
    offered.stamp = stamp_;
    labels_[vertex] = offered;
    queue_.push({{potential_.key(vertex, cost), cost}, vertex});
}

std::vector<VertexId> TimedSearch::path(const Found& found) const {
    std::vector<VertexId> vertices;
    for (VertexId vertex = found.last; vertex.valid(); vertex = labels_[vertex].parent) vertices.push_back(vertex);
    std::ranges::reverse(vertices);
    return vertices;
}

}  // namespace chemin

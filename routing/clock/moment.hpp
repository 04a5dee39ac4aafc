#pragma once

#include "routing/clock/conditions.hpp"
#include "routing/position.hpp"

namespace chemin {

/// How far a search in time has come: what it has cost, and what time it is. Backward, time falls as the cost rises.
struct Moment {
    Cost cost = kInfinity;
    Instant time{};

    bool is_reached() const { return cost < kInfinity; }
};

/// A moment, with all that has been used and met on the way there.
struct Tally : Moment {
    Quantities used{};
    ConditionBits conditions = 0;
};

struct TimedPosition {
    Position position;
    Moment moment;
};

/// The positions, all at `time` and at no cost.
std::vector<TimedPosition> at_time(std::span<const Position> positions, Instant time);

/// Where a search may end, under the vertex whose label leads there. A label is that of a vertex's start.
struct Goal {
    VertexId vertex;
    Position position;
    std::optional<Arc> turn{};  ///< Backward, from the goal's road onto the vertex.
};

/// The best way that a search in time has found to one place.
struct TimedPath {
    Moment moment;
    std::size_t start = 0;  ///< Its index.
    Goal goal{};
    /// In the order of the search, and empty if the way lies within one vertex. Forward, it suits `make_leg`.
    std::vector<VertexId> vertices{};
};

/// Moves a search on from one moment to the next. The costing must have a clock, and outlive this. Each `M` is a
/// `Moment` or a `Tally`. A result is not reached if the request may not drive there then.
class Stepper {
public:
    /// What to do at a road that conditional tags close at the time.
    enum class Gates : std::uint8_t {
        obey,
        pass_earlier,  ///< Backward, pass it before it closes.
        ignore
    };

    /// Gates that are `shut` are never ignored. The span must outlive this.
    Stepper(const Costing& costing, Direction direction, Gates gates = Gates::obey, std::span<const ShutGate> shut = {})
        : costing_{costing}, direction_{direction}, gates_{gates}, shut_{shut} {}

    const Costing& costing() const { return costing_; }
    Direction direction() const { return direction_; }
    bool is_forward() const { return direction_ == Direction::forward; }

    /// Over the drive from `from` to `to`, which must lie ahead of it on the same vertex, and over their walks.
    template <class M>
    M drive(Position from, Position to, M moment, Money charge = {}) const;

    /// Likewise to the end of the vertex, and through any gate there.
    template <class M>
    M leave(Position from, M moment) const {
        const Roads& roads = costing_.roads();
        const DirectedEdge directed = roads.directed_edge_of[from.vertex];
        if (!costing_.allows_gate_after(directed)) return {};
        return drive(from, {from.vertex, roads.length(directed)}, moment, roads.charge_after(directed));
    }

    template <class M>
    M turn(const Arc& arc, M moment) const {
        return after(moment, costing_.turning(arc), {.duration{arc.cost}});
    }

    /// `walk` may be null.
    template <class M>
    M walk(const SquareWalk* walk, M moment) const {
        return walk != nullptr ? after(moment, cost_of(costing_, walk), walk->used) : moment;
    }

    /// From the start of a vertex to that of its neighbour by `arc`, in the direction of the search.
    template <class M>
    M step(VertexId vertex, const Arc& arc, M moment) const {
        return is_forward() ? turn(arc, leave({vertex, {}}, moment)) : leave({arc.other, {}}, turn(arc, moment));
    }

    /// Whether a closure on a vertex begins or ends within a day of the request's time.
    bool may_open_later(VertexId vertex) const;

    /// Calls `visit(vertex, moment)` for each vertex at whose start a search from `from` begins.
    template <class M>
    void for_each_start(Position from, M moment, auto visit) const {
        const auto offer = [&](VertexId vertex, const M& reached) {
            if (reached.is_reached()) visit(vertex, reached);
        };
        if (!is_forward()) return offer(from.vertex, drive({from.vertex, {}}, from, moment));
        if (from.at == Length{}) return offer(from.vertex, walk(from.walk, moment));
        const M left = leave(from, moment);
        for (const Arc& arc : costing_.graph().out[from.vertex]) offer(arc.other, turn(arc, left));
    }

    std::vector<Goal> goals_at(std::span<const Position> positions) const;

    /// From the label of a goal's vertex to the goal.
    template <class M>
    M finish(const Goal& goal, M moment) const {
        if (is_forward()) return drive({goal.vertex, {}}, goal.position, moment);
        return goal.turn ? leave(goal.position, turn(*goal.turn, moment)) : walk(goal.position.walk, moment);
    }

    /// The best way that stays on one vertex.
    TimedPath direct(std::span<const TimedPosition> starts, std::span<const Position> goals) const;
    /// Along the vertices of a path, and on to its goal.
    Moment follow(TimedPosition start, const TimedPath& path) const;

private:
    Moment after(Moment moment, Cost cost, const Quantities& used) const {
        return {moment.cost + cost, moved(moment.time, used.duration, direction_)};
    }
    Tally after(const Tally& tally, Cost cost, const Quantities& used) const {
        return {after(Moment{tally}, cost, used), tally.used + used, tally.conditions};
    }

    /// How much earlier than `time` the vertex has to be entered. Nothing if it is closed.
    std::optional<Duration> head_start(VertexId vertex, Instant time) const;

    const Costing& costing_;
    Direction direction_;
    Gates gates_;
    std::span<const ShutGate> shut_;
};

}  // namespace chemin

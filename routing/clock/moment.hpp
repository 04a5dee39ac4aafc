#pragma once

#include "routing/position.hpp"

namespace chemin {

/// How far a search in time has come: what it has cost, and what time it is. Backward, time falls as the cost rises.
struct Moment {
    Cost cost = kInfinity;
    Instant time{};

    bool is_reached() const { return cost < kInfinity; }
};

struct TimedPosition {
    Position position;
    Moment moment;
};

/// Moves a search on from one moment to the next. The costing must have a clock, and outlive this.
class Stepper {
public:
    /// A backward search that `may_arrive_early` passes a road that is closed before it closes.
    Stepper(const Costing& costing, Direction direction, bool may_arrive_early = false)
        : costing_{costing}, direction_{direction}, may_arrive_early_{may_arrive_early} {}

    const Costing& costing() const { return costing_; }
    Direction direction() const { return direction_; }

    /// Over the drive from `from` to `to`, which must lie ahead of it on the same vertex, and over their walks. The
    /// result is not reached if the request may not drive there then.
    Moment drive(Position from, Position to, Moment moment) const { return drive(from, to, {}, moment); }
    /// Likewise to the end of the vertex, and through any gate there.
    Moment leave(Position from, Moment moment) const;

    Moment turn(const Arc& arc, Moment moment) const {
        return {moment.cost + costing_.turning(arc), moved(moment.time, {arc.cost}, direction_)};
    }
    /// `walk` may be null.
    Moment walk(const SquareWalk* walk, Moment moment) const {
        if (walk == nullptr) return moment;
        return {moment.cost + cost_of(costing_, walk), moved(moment.time, walk->used.duration, direction_)};
    }

private:
    Moment drive(Position from, Position to, Money charge, Moment moment) const;
    Moment enter(VertexId vertex, Moment moment) const;

    const Costing& costing_;
    Direction direction_;
    bool may_arrive_early_;
};

}  // namespace chemin

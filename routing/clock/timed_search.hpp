#pragma once

#include <functional>

#include "routing/clock/timed_potential.hpp"
#include "support/min_heap.hpp"

namespace chemin {

/// Dijkstra's algorithm in time (Dreyfus, 1969), or A* if the method has bounds. It goes on from each vertex only at
/// the moment of its cheapest label. One thread at a time may use it.
class TimedSearch {
public:
    /// The best way to one place.
    struct Found {
        Moment moment;
        std::size_t start = 0;  ///< Its index.
        Position goal{};
        VertexId last{};  ///< Invalid if the way lies within one vertex.
    };

    /// Searches for a place that is reached at any of `goals`. Backward, those are positions of departure.
    Found to_one(const Method& method, const Stepper& stepper, std::span<const TimedPosition> starts,
                 std::span<const Position> goals);
    /// Likewise for each of many places, without bounds.
    std::vector<Found> to_many(const Stepper& stepper, std::span<const TimedPosition> starts,
                               std::span<const std::vector<Position>> places);

    using Visitor = std::function<void(VertexId, Moment)>;
    /// Visits each vertex whose start costs at most `horizon`.
    void explore(const Stepper& stepper, std::span<const TimedPosition> starts, Cost horizon, const Visitor& visit);

    /// Of the last search, which must have run forward. It suits `make_leg`.
    std::vector<VertexId> path(const Found& found) const;
    std::size_t settled() const { return settled_; }

private:
    struct Label {
        Moment moment;
        VertexId parent;
        std::uint32_t start = 0;
        std::uint32_t stamp = 0;  ///< Less than `stamp_` if it is from an earlier search.
    };

    /// Bounds make many keys equal, and among those the cheaper label has to be settled first.
    struct Entry {
        std::pair<Cost, Cost> key;
        VertexId vertex;
    };

    /// A goal, under the vertex whose label leads to it.
    struct Goal {
        VertexId vertex;
        Position position;
        std::size_t place;
        std::optional<Arc> turn{};  ///< Backward, from the goal's road onto the vertex.
    };

    void add_goals(const Stepper& stepper, std::span<const Position> goals, std::size_t place);
    std::vector<Found> find(const Stepper& stepper, std::span<const TimedPosition> starts, std::size_t places);
    void begin(const Stepper& stepper, std::span<const TimedPosition> starts);
    /// Settles the next vertex whose key is below `limit`, if there is one.
    VertexId settle(const Stepper& stepper, Cost limit);
    void relax(const Stepper& stepper, VertexId vertex, Label offered);

    IdVector<VertexId, Label> labels_;
    MinHeap<Entry> queue_;
    std::uint32_t stamp_ = 0;
    std::vector<Goal> goals_;
    TimedPotential potential_;
    std::size_t settled_ = 0;
};

/// The positions, all at `time` and at no cost.
std::vector<TimedPosition> at_time(std::span<const Position> positions, Instant time);

}  // namespace chemin

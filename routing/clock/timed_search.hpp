#pragma once

#include <functional>

#include "routing/clock/timed_potential.hpp"
#include "support/min_heap.hpp"

namespace chemin {

/// Dijkstra's algorithm in time (Dreyfus, 1969), or A* if the method has bounds. It goes on from each vertex only at
/// the moment of its cheapest label. Every quicker way to an answer in time gives the same one. One thread at a time
/// may use it.
class TimedSearch {
public:
    /// Searches for a place that is reached at any of `goals`. Backward, those are positions of departure.
    TimedPath to_one(const Method& method, const Stepper& stepper, std::span<const TimedPosition> starts,
                     std::span<const Position> goals);
    /// Likewise for each of many places, without bounds.
    std::vector<TimedPath> to_many(const Stepper& stepper, std::span<const TimedPosition> starts,
                                   std::span<const std::vector<Position>> places);

    using Visitor = std::function<void(VertexId, Moment)>;
    /// Visits each vertex whose start costs at most `horizon`.
    void explore(const Stepper& stepper, std::span<const TimedPosition> starts, Cost horizon, const Visitor& visit);

    std::size_t settled() const { return settled_; }
    /// Lets go of the request's hierarchies.
    void release() { potential_.release(); }

private:
    struct Label {
        Moment moment;
        VertexId parent;
        std::uint32_t start = 0;
        std::uint32_t stamp = 0;  ///< Less than `stamp_` if it is from an earlier search.
        Cost potential = 0;
    };

    /// Bounds make many keys equal, and among those the cheaper label has to be settled first.
    struct Entry {
        std::pair<Cost, Cost> key;
        VertexId vertex;
    };

    struct PlaceGoal : Goal {
        std::size_t place;
    };

    /// Of the ways that cost at most `most`.
    std::vector<TimedPath> find(const Stepper& stepper, std::span<const TimedPosition> starts,
                                std::span<const std::vector<Position>> places, Cost most);
    /// The least that a trip costs which is still under way at `end`.
    Cost cost_beyond(const Stepper& stepper, std::span<const TimedPosition> starts, Instant end, double cost_of_time);
    void begin(const Stepper& stepper, std::span<const TimedPosition> starts);
    /// Settles the next vertex whose key is below `limit`, if there is one.
    VertexId settle(const Stepper& stepper, Cost limit);
    void relax(const Stepper& stepper, VertexId vertex, Label offered);

    IdVector<VertexId, Label> labels_;
    MinHeap<Entry> queue_;
    std::uint32_t stamp_ = 0;
    TimedPotential potential_;
    std::size_t settled_ = 0;
};

/// The time of the start that a search leaves first.
Instant first_time(std::span<const TimedPosition> starts, Direction direction);

}  // namespace chemin

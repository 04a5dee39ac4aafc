#pragma once

#include <array>

#include "routing/clock/moment.hpp"
#include "routing/search/hierarchy_potential.hpp"
#include "routing/search/method.hpp"

namespace chemin {

/// CH-potentials for a search in time, from hierarchies of the least weights within some hours (after Werner and Zeitz,
/// "Combining Predicted and Live Traffic with Time-Dependent A* Potentials", 2022).
///
/// A trip either ends within such a window, and then costs at least the window's bound, or lasts beyond it, and then
/// costs at least the time up to there. The bound of a single hour is exact, so a trip within one goes straight to its
/// end. Wider windows are asked for only when a trip outlasts the narrower ones.
class TimedPotential {
public:
    struct Window {
        Period period;
        Cost first = 0;                  ///< What a trip has cost when the window begins.
        Cost last = kInfinity;           ///< What a trip that outlasts it costs at least.
        std::optional<Period> before{};  ///< Of the time up to `first`, if that is not 0.
    };

    /// From the narrowest to the one that never ends. There must be a start.
    static std::vector<Window> windows(const Stepper& stepper, std::span<const TimedPosition> starts);

    /// The arguments must outlive the search.
    void aim(const Method& method, const Stepper& stepper, std::span<const TimedPosition> starts,
             std::span<const Position> goals);

    /// The least that a whole trip can cost which has cost `cost` at the start of `vertex`. It never falls along a
    /// path, nor as `cost` rises.
    Cost key(VertexId vertex, Cost cost) {
        Cost key = cost;
        Cost excess = 0;  // Of the last bound over its window.
        for (std::size_t i = 0; i < windows_.size(); ++i) {
            const Window& window = windows_[i];
            if (cost >= window.last || !is_ready(i)) continue;
            const Cost distance = bounds_[i].potential(vertex);
            if (cost < window.first) {
                const Cost rest = least_rest(bounds_[i], distance, window.first - cost, excess);
                if (rest > 0) key = std::max(key, std::min(window.first + rest, window.last));
                continue;
            }
            const Cost bound = cost + distance;
            if (bound <= window.last) return std::max(key, bound);
            key = std::max(key, window.last);
            excess = bound - window.last;
        }
        return key;
    }

    /// Lets go of the hierarchies.
    void release();

private:
    struct Bound {
        HierarchyPotential potential;
        std::shared_ptr<const Hierarchy> hierarchy;
        BothWays<Slowdown> slowdown;  ///< From the time before its window to that, and back.
        bool is_asked_for = false;
    };

    bool is_ready(std::size_t window) {
        if (!bounds_[window].is_asked_for) prepare(window);
        return bounds_[window].hierarchy != nullptr;
    }
    void prepare(std::size_t window);

    /// The least time that a trip spends in a window, for a label that comes `early` before it. Until then, the trip
    /// gets no further along `distance` than it would in the window in `early` times the slowdown. Likewise it cannot
    /// shrink the `excess` of the earlier speeds by more than the slowdown back to those.
    static Cost least_rest(const Bound& bound, Cost distance, Cost early, Cost excess) {
        const auto [into, back] = bound.slowdown;
        return static_cast<Cost>(
            std::max(static_cast<double>(excess - back.slack.count) / back.ratio,
                     static_cast<double>(distance - into.slack.count) - into.ratio * static_cast<double>(early)));
    }

    const Method* method_ = nullptr;
    Direction direction_ = Direction::forward;
    std::span<const Position> goals_;
    std::vector<Window> windows_;
    std::array<Bound, 4> bounds_;
};

}  // namespace chemin

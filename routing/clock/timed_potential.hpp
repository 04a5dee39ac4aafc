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
        for (std::size_t i = 0; i < windows_.size(); ++i) {
            const Window& window = windows_[i];
            if (cost >= window.last || !is_ready(i)) continue;
            const Cost distance = bounds_[i].potential(vertex);
            if (cost < window.first) {
                key = std::max(key, std::min(from_before(i, distance, window.first - cost), window.last));
                continue;
            }
            const Cost bound = cost + distance;
            if (bound <= window.last) return std::max(key, bound);
            key = std::max(key, window.last);
        }
        return key;
    }

    /// Lets go of the hierarchies.
    void release();

private:
    struct Bound {
        HierarchyPotential potential;
        std::shared_ptr<const Hierarchy> hierarchy;
        Slowdown slowdown;
        bool is_asked_for = false;
    };

    bool is_ready(std::size_t window) {
        if (!bounds_[window].is_asked_for) prepare(window);
        return bounds_[window].hierarchy != nullptr;
    }
    void prepare(std::size_t window);

    /// The bound for a label that comes `early` before a window. In that time, a trip gets no further than it would in
    /// the window in `early` times the slowdown, and the rest of `distance` is left for the window.
    Cost from_before(std::size_t window, Cost distance, Cost early) const {
        const auto [ratio, slack] = bounds_[window].slowdown;
        const double rest = static_cast<double>(distance - slack.count) - ratio * static_cast<double>(early);
        return rest > 0 ? windows_[window].first + static_cast<Cost>(rest) : 0;
    }

    const Method* method_ = nullptr;
    Direction direction_ = Direction::forward;
    std::span<const Position> goals_;
    std::vector<Window> windows_;
    std::array<Bound, 4> bounds_;
};

}  // namespace chemin

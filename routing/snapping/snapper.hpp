#pragma once

#include "routing/costing.hpp"
#include "routing/snapping/waypoint.hpp"
#include "support/min_heap.hpp"

namespace chemin {

/// Finds the places on the roads that a request may use. One for each thread.
class Snapper {
public:
    /// How much further than the nearest road a fallback may lie, in metres.
    static constexpr double kFallbackReach = 500;

    std::optional<Snap> nearest(const Costing& costing, const Waypoint& waypoint);

    /// Throws `Refusal` that names waypoint `number` if there is none.
    Snap require_nearest(const Costing& costing, const Waypoint& waypoint, std::size_t number);
    [[noreturn]] void refuse(const Costing& costing, const Waypoint& waypoint, std::size_t number);

    /// The nearest road of the largest component within reach, which may be `first` itself.
    Snap fallback(const Costing& costing, const Waypoint& waypoint, const Snap& first);

    /// The nearest snap and the fallback of each. Throws `Refusal`.
    std::vector<SnapCandidates> candidates(const Costing& costing, std::span<const Waypoint> waypoints);

    enum class OnePer : std::uint8_t { segment, edge };

    /// At most `count` snaps, the nearest first.
    std::vector<Snap> nearby(const Costing& costing, const Waypoint& waypoint, std::size_t count, OnePer unit);

private:
    struct Entry {
        float key;  ///< The squared distance to the node's box.
        std::uint32_t node;
    };

    /// Calls `found(snap)` for each usable segment for which `matters(squared distance, component)`, roughly from near
    /// to far, while `matters` holds for the best component.
    void scan(const Costing& costing, const Waypoint& waypoint, auto matters, auto found);

    MinHeap<Entry> queue_;
};

}  // namespace chemin

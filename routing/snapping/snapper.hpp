#pragma once

#include "routing/snapping/box_queue.hpp"
#include "routing/snapping/pockets.hpp"
#include "routing/snapping/waypoint.hpp"
#include "routing/weights/costing.hpp"

namespace chemin {

/// Snaps waypoints to the roads that a request may use. The network must have roads. One thread at a time may use it.
class Snapper {
public:
    /// How much further than the nearest road a fallback may lie, in metres.
    static constexpr double kFallbackReach = 500;

    /// The nearest place on a usable road within the waypoint's radius, if there is one.
    std::optional<Snap> nearest(const Costing& costing, const Waypoint& waypoint);

    /// The nearest snap, moved into a square if the waypoint lies in one. Calls `refuse` if there is none.
    Snap require_nearest(const Costing& costing, const Waypoint& waypoint, std::size_t number);
    /// Throws the `Refusal` that says that waypoint `number` has no road near it.
    [[noreturn]] void refuse(const Costing& costing, const Waypoint& waypoint, std::size_t number);

    /// The nearest snap in the largest component that has a road within reach, and in no pocket that the request's
    /// options cut off. `first` is the waypoint's nearest snap, and may be the result.
    Snap fallback(const Costing& costing, const Waypoint& waypoint, const Snap& first, Pockets& pockets);

    /// The nearest snap and the fallback of each waypoint. Throws `Refusal` if one has no road near it.
    std::vector<SnapCandidates> candidates(const Method& method, std::span<const Waypoint> waypoints);

    enum class OnePer : std::uint8_t { segment, edge };

    /// At most `count` snaps, the nearest first, and at most one on each `unit`. `count` must be positive.
    std::vector<Snap> nearby(const Costing& costing, const Waypoint& waypoint, std::size_t count, OnePer unit);

private:
    /// Each fallback is on a road that is always open.
    std::vector<SnapCandidates> candidates_in_time(const Costing& costing, std::span<const Waypoint> waypoints);

    /// A best-first search of the R-tree. Calls `found(snap)`, roughly from near to far, for each usable segment for
    /// which `matters(squared distance, component)`. It stops when nothing further away would matter even in component
    /// 0, the largest.
    void scan(const Costing& costing, const Waypoint& waypoint, auto matters, auto found);

    BoxQueue queue_;
};

/// The time zone of the road that is nearest to a place.
inline ZoneId zone_at(Snapper& snapper, const Costing& costing, Coordinate place) {
    const std::optional<Snap> snap = costing.roads().time_zones ? snapper.nearest(costing, {place}) : std::nullopt;
    return snap ? costing.roads().zone(snap->edge) : ZoneId{0};
}

}  // namespace chemin

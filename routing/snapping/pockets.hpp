#pragma once

#include "routing/search/method.hpp"
#include "routing/search/reach_probe.hpp"
#include "routing/snapping/waypoint.hpp"

namespace chemin {

/// Tells which snaps lie in pockets: small parts of the map that a request's options cut off. It serves one request.
class Pockets {
public:
    /// A snap with this much room is in no pocket.
    static constexpr std::size_t kOpen = 1024;

    /// `snap_count` is about how many snaps will be asked about. The method's costing and indexes must outlive it.
    Pockets(const Method& method, std::size_t snap_count);

    /// How many vertices a route can reach from the snap, or come from, whichever is less, up to `kOpen`.
    /// Both count in one direction of its road, as a via point needs it, and the better direction wins.
    std::size_t room_at(const Snap& snap);

    /// Whether the snap lies in the pocket that the last `room_at` found, and so has no more room. It takes no search.
    bool is_in_last_pocket(const Snap& snap) const;

private:
    std::size_t room_along(const Snap& snap);

    const Costing& costing_;
    const MainPart* main_part_ = nullptr;  ///< Worth deriving only for many snaps.
    BothWays<ReachProbe> probes_;
    std::optional<Direction> last_pocket_;  ///< The direction in which it is closed.
};

}  // namespace chemin

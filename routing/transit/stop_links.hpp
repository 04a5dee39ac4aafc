#pragma once

#include "routing/snapping/snapper.hpp"
#include "routing/transit/snap_index.hpp"
#include "support/lazy.hpp"

namespace chemin::transit {

/// The time between somewhere and a stop.
struct Walk {
    StopId stop;
    Seconds time;
};

/// How a timetable's stops are joined by one profile's streets, up to some time. Each part is worked out when it is
/// first needed. Any thread may call any member, always with the same weights and hierarchy.
class StopLinks {
public:
    /// A stop that lies farther than this from any road is not reached from the streets.
    static constexpr double kMostMetresOff = 300;

    StopLinks(Timetable timetable, const Method& method, Snapper& snapper, Seconds radius);
    ~StopLinks();
    StopLinks(const StopLinks&) = delete;
    StopLinks& operator=(const StopLinks&) = delete;

    const std::optional<Doorstep>& doorstep(StopId stop) const { return doorsteps_[stop]; }

    /// The stops that are reached from a place or, backward, from which it is; the nearest first.
    std::vector<Walk> stops_near(StreetSearch& search, const Doorstep& place, Direction direction, Seconds limit) const;

    /// The same for the changes from or to a stop, where the feed's rules come before the streets.
    std::span<const Walk> changes(StreetSearch& search, StopId stop, Direction direction) const {
        const std::vector<Walk>* known = changes_[direction][stop.value].load(std::memory_order_acquire);
        return known != nullptr ? *known : find_changes(search, stop, direction);
    }

private:
    const std::vector<Walk>& find_changes(StreetSearch& search, StopId stop, Direction direction) const;

    Timetable timetable_;
    Seconds radius_;
    IdVector<StopId, std::optional<Doorstep>> doorsteps_;
    BothWays<Lazy<SnapIndex>> indexes_;
    mutable BothWays<std::vector<std::atomic<const std::vector<Walk>*>>> changes_;  ///< It owns them.
};

}  // namespace chemin::transit

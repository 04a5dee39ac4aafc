#pragma once

#include "routing/transit/doors.hpp"
#include "support/lazy.hpp"
#include "support/lazy_array.hpp"

namespace chemin::transit {

/// How a timetable's stops are joined by streets with one set of weights, and within stations, up to some time. Each
/// part is worked out when it is first needed. Any thread may call any member, with those weights and `hierarchy`.
///
/// All lists of walks are as `keep_quickest` leaves them.
class StopLinks {
public:
    StopLinks(Timetable timetable, std::shared_ptr<const Doors> doors, const Method& method, Seconds radius);

    /// Null if the weights have none.
    const std::shared_ptr<const Hierarchy>& hierarchy() const { return hierarchy_; }
    const Doors& doors() const { return *doors_; }

    /// The stops that are reached from a place or, backward, from which it is.
    std::vector<Walk> stops_near(StreetSearch& search, const Doorstep& place, Direction direction, Seconds limit) const;

    /// The same for another stop.
    std::span<const Walk> walks(StreetSearch& search, StopId stop, Direction direction) const {
        return walks_[direction].get(stop.value, [&] { return find_walks(search, stop, direction); });
    }

private:
    std::vector<SnapIndex::Found> doors_near(StreetSearch& search, const Doorstep& place, Direction direction,
                                             Seconds limit) const;
    void add_walks_from_door(StreetSearch& search, Doors::Inside out, Direction direction,
                             std::vector<Walk>& walks) const;
    std::vector<Walk> find_walks(StreetSearch& search, StopId stop, Direction direction) const;

    Timetable timetable_;
    std::shared_ptr<const Doors> doors_;
    std::shared_ptr<const Hierarchy> hierarchy_;
    bool has_wheelchair_;
    Seconds radius_;
    BothWays<Lazy<SnapIndex>> indexes_;
    BothWays<LazyArray<std::vector<Walk>>> walks_;
};

}  // namespace chemin::transit

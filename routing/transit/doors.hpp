#pragma once

#include "routing/snapping/snapper.hpp"
#include "routing/transit/itinerary.hpp"
#include "routing/transit/snap_index.hpp"

namespace chemin::transit {

/// Where a timetable meets one profile's streets. A door is an entrance of a station, or a stop that needs none.
class Doors {
public:
    /// A door that lies farther than this from any road is not reached from the streets.
    static constexpr double kMostMetresOff = 300;

    /// The way between a stop and one of its doors.
    struct Inside {
        StopId stop;
        DoorId door;
        Seconds time;
    };

    Doors(Timetable timetable, const Method& method, Snapper& snapper, bool has_wheelchair);

    const IdVector<DoorId, std::optional<Doorstep>>& doorsteps() const { return doorsteps_; }
    Coordinate location(DoorId door) const;
    /// Null if the door is a stop, or invalid.
    const Entrance* entrance(DoorId door) const;
    bool is_on_street(StopId stop) const { return doorsteps_[DoorId{stop.value}].has_value(); }

    /// Forward, the ways from a stop out to its doors. Backward, those in.
    std::span<const Inside> of(StopId stop, Direction direction) const { return by_stop_[direction][stop]; }
    /// Forward, the ways from a door in to its stops. Backward, those out.
    std::span<const Inside> behind(DoorId door, Direction direction) const { return by_door_[direction][door]; }

    /// Those that serve any stop, at most so far from a place.
    std::vector<DoorId> within(Coordinate place, double metres) const;

    /// Adds to `walks` what lies behind the door of `to_door` and is within `limit`.
    void go_in(Walk to_door, Direction direction, Seconds limit, std::vector<Walk>& walks) const;

private:
    Timetable timetable_;
    IdVector<DoorId, std::optional<Doorstep>> doorsteps_;  ///< Of the stops, and then of the entrances.
    BothWays<Lists<Inside, StopId>> by_stop_;
    BothWays<Lists<Inside, DoorId>> by_door_;
    std::vector<std::pair<Coordinate, DoorId>> by_latitude_;
};

/// Keeps the quickest to each stop, in the order of the stops.
void keep_quickest(std::vector<Walk>& walks);

/// Among those. Null if there is none.
const Walk* find_walk(std::span<const Walk> walks, StopId stop);

}  // namespace chemin::transit

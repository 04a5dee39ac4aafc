#include "routing/transit/doors.hpp"

namespace chemin::transit {
namespace {

/// Forward, the ways out. Backward, the ways in.
BothWays<std::vector<Doors::Inside>> ways_inside(const Timetable& timetable, bool has_wheelchair) {
    IdVector<StopId, bool> is_bare_station(timetable.stops.size());
    for (const Stop& stop : timetable.stops) {
        if (stop.station.valid()) is_bare_station[stop.station] = true;
    }
    for (const Call& call : timetable.calls.items) is_bare_station[call.stop] = false;
    BothWays<std::vector<Doors::Inside>> ways;
    for (const StopId stop : timetable.stops.ids()) {
        const StopDetails details = timetable.details_of(stop);
        for (const Direction direction : kDirections) {
            if (details.uses_entrances == 0) {
                if (!is_bare_station[stop] && details.has_own_place != 0)
                    ways[direction].push_back({stop, DoorId{stop.value}, {}});
                continue;
            }
            for (const Doorway& doorway : timetable.details->doorways[stop]) {
                const Seconds time = (direction == Direction::forward ? doorway.out : doorway.in)(has_wheelchair);
                if (time != kNever)
                    ways[direction].push_back({stop, DoorId{timetable.stops.size() + doorway.entrance.value}, time});
            }
        }
    }
    return ways;
}

}  // namespace

Doors::Doors(Timetable timetable, const Method& method, Snapper& snapper, bool has_wheelchair)
    : timetable_{std::move(timetable)},
      doorsteps_(timetable_.stops.size() + (timetable_.details ? timetable_.details->entrances.size() : 0)) {
    const BothWays<std::vector<Inside>> ways = ways_inside(timetable_, has_wheelchair);
    for (const Direction direction : kDirections) {
        by_stop_[direction] = Lists<Inside, StopId>::group(timetable_.stops.size(), [&](auto emit) {
            for (const Inside& way : ways[direction]) emit(way.stop, way);
        });
        by_door_[direction] = Lists<Inside, DoorId>::group(doorsteps_.size(), [&](auto emit) {
            for (const Inside& way : ways[opposite(direction)]) emit(way.door, way);
        });
    }
    for (const DoorId door : doorsteps_.ids()) {
        if (by_door_.forward[door].empty() && by_door_.backward[door].empty()) continue;
        WorkLimit::spend(20);
        by_latitude_.emplace_back(location(door), door);
        const Waypoint waypoint{location(door), kMostMetresOff};
        if (snapper.nearest(method.costing, waypoint))
            doorsteps_[door].emplace(snapper.candidates(method, {&waypoint, 1}).front());
    }
    std::ranges::stable_sort(by_latitude_, {}, [](const auto& entry) { return entry.first.y; });
}

const Entrance* Doors::entrance(DoorId door) const {
    if (!door.valid() || door.value < timetable_.stops.size()) return nullptr;
    return &timetable_.details->entrances[EntranceId{door.value - timetable_.stops.size()}];
}

Coordinate Doors::location(DoorId door) const {
    const Entrance* own = entrance(door);
    return own != nullptr ? own->location : timetable_.stops[StopId{door.value}].location;
}

std::vector<DoorId> Doors::within(Coordinate place, double metres) const {
    const double reach = metres / kMetresPerDegree;
    const auto latitude = [](const auto& entry) { return entry.first.lat(); };
    const Plane plane{place};
    std::vector<DoorId> found;
    for (auto entry = std::ranges::lower_bound(by_latitude_, place.lat() - reach, {}, latitude);
         entry != by_latitude_.end() && latitude(*entry) <= place.lat() + reach; ++entry) {
        if (plane.distance(place, entry->first) <= metres) found.push_back(entry->second);
    }
    return found;
}

void Doors::go_in(Walk to_door, Direction direction, Seconds limit, std::vector<Walk>& walks) const {
    for (const Inside& way : behind(to_door.door, direction)) {
        if (to_door.time + way.time > limit) continue;
        Walk& walk = walks.emplace_back(to_door);
        walk.stop = way.stop;
        walk.time += way.time;
        walk.inside += way.time;
    }
}

void keep_quickest(std::vector<Walk>& walks) {
    // Of equals, one that needs no streets comes first: nothing can close it.
    std::ranges::sort(walks, {}, [](const Walk& walk) {
        return std::uint64_t{walk.stop.value} << 32 | std::uint64_t{2} * walk.time.count() |
               (walk.is_on_streets ? 1U : 0U);
    });
    walks.erase(std::unique(walks.begin(), walks.end(), [](const Walk& a, const Walk& b) { return a.stop == b.stop; }),
                walks.end());
}

const Walk* find_walk(std::span<const Walk> walks, StopId stop) {
    const auto found = std::ranges::lower_bound(walks, stop, {}, &Walk::stop);
    return found != walks.end() && found->stop == stop ? &*found : nullptr;
}

}  // namespace chemin::transit

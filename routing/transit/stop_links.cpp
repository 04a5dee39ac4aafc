#include "routing/transit/stop_links.hpp"

namespace chemin::transit {

StopLinks::StopLinks(Timetable timetable, std::shared_ptr<const Doors> doors, const Method& method, Seconds radius)
    : timetable_{std::move(timetable)},
      doors_{std::move(doors)},
      hierarchy_{method.hierarchy},
      has_wheelchair_{method.costing.roads().wheelchair.has_value()},
      radius_{radius},
      walks_{{timetable_.stops.size()}, {timetable_.stops.size()}} {}

std::vector<SnapIndex::Found> StopLinks::doors_near(StreetSearch& search, const Doorstep& place, Direction direction,
                                                    Seconds limit) const {
    assert(limit <= radius_);
    return indexes_[direction]
        .get([&] {
            return SnapIndex{search, doors_->doorsteps(), direction, radius_};
        })
        .near(search, place, limit);
}

std::vector<Walk> StopLinks::stops_near(StreetSearch& search, const Doorstep& place, Direction direction,
                                        Seconds limit) const {
    std::vector<Walk> walks;
    for (const auto& [door, time] : doors_near(search, place, direction, limit))
        doors_->go_in({.time = time, .door = DoorId{door}, .is_on_streets = true}, direction, limit, walks);
    keep_quickest(walks);
    return walks;
}

void StopLinks::add_walks_from_door(StreetSearch& search, Doors::Inside out, Direction direction,
                                    std::vector<Walk>& walks) const {
    const auto go_in = [&](DoorId door, Seconds time, bool is_on_streets) {
        doors_->go_in({{}, out.time + time, door, out.door, is_on_streets, out.time}, direction, radius_, walks);
    };
    if (const std::optional<Doorstep>& doorstep = doors_->doorsteps()[out.door]) {
        for (const auto& [door, time] : doors_near(search, *doorstep, direction, radius_))
            go_in(DoorId{door}, time, true);
    }
    // Doors that are nearer to each other than to a street are in a place that the map lacks.
    const auto metres_off = [&](DoorId door) {
        const std::optional<Doorstep>& doorstep = doors_->doorsteps()[door];
        return doorstep ? doorstep->snap.metres_away : Doors::kMostMetresOff;
    };
    const Coordinate place = doors_->location(out.door);
    for (const DoorId door : doors_->within(place, Doors::kMostMetresOff + 1)) {
        if (metres_between(place, doors_->location(door)) <= std::max(metres_off(out.door), metres_off(door)))
            go_in(door, straight_time(place, doors_->location(door)), false);
    }
}

std::vector<Walk> StopLinks::find_walks(StreetSearch& search, StopId stop, Direction direction) const {
    const bool is_forward = direction == Direction::forward;
    std::vector<Walk> walks;
    for (const Doors::Inside out : doors_->of(stop, direction)) add_walks_from_door(search, out, direction, walks);
    // Where a station has pathways and no entrances, its platforms stand on the street. That is no way between them.
    const auto is_own_door_with_pathways = [&](StopId own) {
        return timetable_.details_of(own).has_pathways != 0 && timetable_.details_of(own).uses_entrances == 0;
    };
    std::erase_if(walks, [&](const Walk& walk) {
        return is_own_door_with_pathways(stop) && is_own_door_with_pathways(walk.stop) &&
               timetable_.station_of(stop) == timetable_.station_of(walk.stop);
    });
    if (timetable_.details) {
        for (const Passage& passage : timetable_.details->passages[stop])
            walks.push_back({passage.other, (is_forward ? passage.there : passage.back)(has_wheelchair_)});
    }
    for (const Transfer& named : (is_forward ? timetable_.transfers_from : timetable_.transfers_to)[stop]) {
        if (timetable_.details_of(stop).has_pathways != 0 || timetable_.details_of(named.other).has_pathways != 0 ||
            (doors_->is_on_street(stop) && doors_->is_on_street(named.other)))
            continue;
        walks.push_back(
            {named.other, straight_time(timetable_.stops[stop].location, timetable_.stops[named.other].location)});
    }
    std::erase_if(walks, [&](const Walk& walk) { return walk.stop == stop || walk.time > radius_; });
    keep_quickest(walks);
    walks.shrink_to_fit();
    return walks;
}

}  // namespace chemin::transit

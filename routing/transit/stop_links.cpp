#include "routing/transit/stop_links.hpp"

namespace chemin::transit {

StopLinks::StopLinks(Timetable timetable, const Method& method, Snapper& snapper, Seconds radius)
    : timetable_{std::move(timetable)}, radius_{radius}, doorsteps_(timetable_.stops.size()) {
    IdVector<StopId, bool> is_served(timetable_.stops.size());
    for (const Call& call : timetable_.calls.items) is_served[call.stop] = true;
    for (const StopId stop : timetable_.stops.ids()) {
        WorkLimit::spend(20);
        const Waypoint waypoint{timetable_.stops[stop].location, kMostMetresOff};
        if (!is_served[stop] || !snapper.nearest(method.costing, waypoint)) continue;
        doorsteps_[stop].emplace(snapper.candidates(method, {&waypoint, 1}).front());
    }
    for (const Direction direction : kDirections)
        changes_[direction] = std::vector<std::atomic<const std::vector<Walk>*>>(doorsteps_.size());
}

StopLinks::~StopLinks() {
    for (const Direction direction : kDirections) {
        for (const auto& walks : changes_[direction]) delete walks.load();
    }
}

std::vector<Walk> StopLinks::stops_near(StreetSearch& search, const Doorstep& place, Direction direction,
                                        Seconds limit) const {
    assert(limit <= radius_);
    const SnapIndex& index = indexes_[direction].get([&] { return SnapIndex{search, doorsteps_, direction, radius_}; });
    std::vector<Walk> walks;
    for (const auto& [stop, time] : index.near(search, place, limit)) walks.push_back({StopId{stop}, time});
    return walks;
}

const std::vector<Walk>& StopLinks::find_changes(StreetSearch& search, StopId stop, Direction direction) const {
    std::vector<Walk> walks =
        doorsteps_[stop] ? stops_near(search, *doorsteps_[stop], direction, radius_) : std::vector<Walk>{};
    for (const Transfer& rule :
         (direction == Direction::forward ? timetable_.transfers_from : timetable_.transfers_to)[stop]) {
        const auto walk = std::ranges::find(walks, rule.other, &Walk::stop);
        if (walk != walks.end()) {
            if (rule.time != Transfer::kAsWalked) walk->time = rule.time;
        } else if (rule.time != Transfer::kAsWalked) {
            walks.push_back({rule.other, rule.time});
        } else if (!doorsteps_[stop] || !doorsteps_[rule.other]) {
            const double metres =
                metres_between(timetable_.stops[stop].location, timetable_.stops[rule.other].location);
            walks.push_back({rule.other, Seconds{std::lrint(std::ceil(metres / kMetresPerSecondOffStreets))}});
        }
    }
    std::erase_if(walks, [&](const Walk& walk) { return walk.stop == stop || walk.time > radius_; });
    std::ranges::stable_sort(walks, {}, &Walk::time);

    // Another thread may have found the same meanwhile.
    auto own = std::make_unique<const std::vector<Walk>>(walks);
    const std::vector<Walk>* first = nullptr;
    return changes_[direction][stop.value].compare_exchange_strong(first, own.get()) ? *own.release() : *first;
}

}  // namespace chemin::transit

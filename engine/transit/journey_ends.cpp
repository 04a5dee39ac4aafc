#include "engine/transit/journey_ends.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace chemin {
namespace {

/// Of any feed, if `feed` is empty.
std::vector<transit::StopId> stops_with_id(const transit::Timetable& timetable, std::string_view feed,
                                           std::string_view id) {
    const auto id_of = [&](transit::StopId stop) { return timetable.text(timetable.stops[stop].id); };
    std::vector<transit::StopId> found;
    const Array<transit::StopId>& sorted = timetable.stops_by_id;
    for (const auto* stop = std::ranges::lower_bound(sorted, id, {}, id_of); stop != sorted.end() && id_of(*stop) == id;
         ++stop) {
        if (feed.empty() || timetable.text(timetable.feeds[timetable.stops[*stop].feed].name) == feed)
            found.push_back(*stop);
    }
    return found;
}

}  // namespace

api::JourneyStop point_of(const transit::Timetable& timetable, transit::StopId id) {
    const transit::Stop& stop = timetable.stops[id];
    const std::string feed =
        timetable.feeds.size() > 1 ? std::string{timetable.text(timetable.feeds[stop.feed].name)} + ':' : "";
    const std::string_view name = timetable.text(stop.name);
    return {
        feed + std::string{timetable.text(stop.id)},
        std::string{name.empty() && stop.station.valid() ? timetable.text(timetable.stops[stop.station].name) : name},
        std::string{timetable.text(stop.platform)}, stop.location.place()};
}

JourneyEnd end_at_stop(const transit::Timetable& timetable, std::string_view name) {
    const auto [feed, id] = cut(trim(name), ':');
    std::vector<transit::StopId> found =
        id.empty() ? std::vector<transit::StopId>{} : stops_with_id(timetable, feed, id);
    if (found.empty()) found = stops_with_id(timetable, {}, trim(name));
    if (found.empty())
        throw Refusal{Code::invalid_value, fmt::format("The timetable has no stop with the id {}", quote(name))};
    if (found.size() > 1) {
        throw Refusal{Code::invalid_value,
                      fmt::format("Several feeds have a stop {}; write {} or {}", quote(name),
                                  quote(point_of(timetable, found[0]).id), quote(point_of(timetable, found[1]).id))};
    }
    JourneyEnd end{point_of(timetable, found.front()), {}, found};
    for (const transit::StopId stop : timetable.stops.ids()) {
        if (timetable.stops[stop].station == found.front()) end.platforms.push_back(stop);
    }
    return end;
}

}  // namespace chemin

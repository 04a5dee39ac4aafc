#include "engine/transit/timetable_names.hpp"

#include <fmt/format.h>

#include <set>

#include "support/refusal.hpp"
#include "support/sorted.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

using transit::LineId;
using transit::StopId;
using transit::Timetable;

/// Of any feed, if `feed` is empty.
std::vector<StopId> stops_with_id(const Timetable& timetable, std::string_view feed, std::string_view id) {
    std::vector<StopId> found;
    std::ranges::copy_if(timetable.stops_named(id), std::back_inserter(found), [&](StopId stop) {
        return feed.empty() || timetable.text(timetable.feeds[timetable.stops[stop].feed].name) == feed;
    });
    return found;
}

/// All with that id or, if there are none, with that short name in any letter case.
std::vector<LineId> lines_named(const Timetable& timetable, std::string_view name) {
    WorkLimit::spend(timetable.lines.size());
    const std::pair<std::string_view, std::string_view> parts = cut(trim(name), ':');
    const auto is_in_feed = [&](LineId line) {
        return timetable.details &&
               timetable.text(timetable.feeds[timetable.details->lines[line].feed].name) == parts.first;
    };
    std::vector<LineId> by_id;
    std::vector<LineId> by_name;
    for (const LineId id : timetable.lines.ids()) {
        const std::string_view wanted = !parts.second.empty() && is_in_feed(id) ? parts.second : trim(name);
        if (timetable.text(timetable.lines[id].id) == wanted) by_id.push_back(id);
        if (lower_case(timetable.text(timetable.lines[id].name)) == lower_case(wanted)) by_name.push_back(id);
    }
    if (by_id.empty() && by_name.empty())
        throw Refusal{Code::invalid_value,
                      fmt::format("The timetable has no line with the id or name {}", quote(name))};
    if (by_id.empty()) return by_name;
    // One feed's id may be the name of another line, and a traveller would mean that.
    const auto is_other_line = [&](LineId line) { return std::ranges::count(by_id, line) == 0; };
    if (!by_name.empty() && std::ranges::all_of(by_name, is_other_line)) {
        throw Refusal{Code::invalid_value,
                      fmt::format("{} is the id of line {} and the name of the line with the id {}; write one of those",
                                  quote(name), quote(timetable.text(timetable.lines[by_id.front()].name)),
                                  quote(timetable.text(timetable.lines[by_name.front()].id)))};
    }
    return by_name.empty() ? by_id : by_name;
}

void expect_known(const Timetable& timetable, std::string_view option, std::string_view id,
                  TextId transit::FareProduct::*column) {
    if (id.empty()) return;
    std::set<std::string_view> known;
    for (const transit::Fares& fares :
         timetable.details ? std::span{timetable.details->fares} : std::span<const transit::Fares>{}) {
        for (const transit::FareProduct& product : fares.products) known.insert(timetable.text(product.*column));
    }
    if (known.contains(id)) return;
    known.erase("");
    throw Refusal{Code::invalid_value, known.empty() ? fmt::format("The timetable's fares have no {}", option)
                                                     : fmt::format("{} must be one of {}, not {}", option,
                                                                   fmt::join(known, ", "), quote(id))};
}

}  // namespace

api::JourneyStop point_of(const Timetable& timetable, StopId id) {
    const transit::Stop& stop = timetable.stops[id];
    const std::string feed =
        timetable.feeds.size() > 1 ? std::string{timetable.text(timetable.feeds[stop.feed].name)} + ':' : "";
    const std::string_view name = timetable.text(stop.name);
    return {feed + std::string{timetable.text(stop.id)},
            std::string{name.empty() ? timetable.text(timetable.stops[timetable.station_of(id)].name) : name},
            std::string{timetable.text(stop.platform)}, stop.location.place()};
}

std::vector<StopId> stops_named(const Timetable& timetable, std::string_view name) {
    const auto [feed, id] = cut(trim(name), ':');
    std::vector<StopId> found = id.empty() ? std::vector<StopId>{} : stops_with_id(timetable, feed, id);
    if (found.empty()) found = stops_with_id(timetable, {}, trim(name));
    if (found.empty())
        throw Refusal{Code::invalid_value, fmt::format("The timetable has no stop with the id {}", quote(name))};
    if (found.size() > 1) {
        throw Refusal{Code::invalid_value,
                      fmt::format("Several feeds have a stop {}; write {} or {}", quote(name),
                                  quote(point_of(timetable, found[0]).id), quote(point_of(timetable, found[1]).id))};
    }
    WorkLimit::spend(timetable.stops.size() / 64);
    for (const StopId stop : timetable.stops.ids()) {
        if (timetable.stops[stop].station == found.front()) found.push_back(stop);
    }
    return found;
}

transit::Selection selection_of(const Timetable& timetable, const api::Request& request, bool has_wheelchair) {
    transit::Selection selection{has_wheelchair, request.carry_bike};
    if ((has_wheelchair || request.carry_bike) && !timetable.details)
        throw Refusal{Code::invalid_options, "This map's timetable lacks what trips take along; import it again"};
    for (const LineId line : request.modes.empty() ? IdRange<LineId>{0} : timetable.lines.ids()) {
        const auto is_its_mode = [&](const std::string& mode) {
            return is_word(mode, timetable.lines[line].vehicle());
        };
        if (std::ranges::none_of(request.modes, is_its_mode)) selection.closed_lines.push_back(line);
    }
    for (const std::string& name : request.exclude_lines) {
        if (!trim(name).empty())
            std::ranges::copy(lines_named(timetable, name), std::back_inserter(selection.closed_lines));
    }
    for (const std::string& name : request.exclude_stops) {
        if (!trim(name).empty())
            std::ranges::copy(stops_named(timetable, name), std::back_inserter(selection.closed_stops));
    }
    for (const auto& [name, seconds] : request.headways) {
        for (const LineId line : lines_named(timetable, name))
            selection.headways[line] = transit::Seconds{std::lrint(seconds)};
    }
    sort_unique(selection.closed_lines);
    sort_unique(selection.closed_stops);
    return selection;
}

transit::Payer payer_of(const Timetable& timetable, const api::Request& request) {
    expect_known(timetable, "rider_category", request.rider_category, &transit::FareProduct::category);
    expect_known(timetable, "fare_media", request.fare_media, &transit::FareProduct::medium);
    return {request.rider_category, request.fare_media};
}

}  // namespace chemin

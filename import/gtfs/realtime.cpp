#include "import/gtfs/realtime.hpp"

#include <fmt/format.h>

#include <set>

#include "import/gtfs/run_updates.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"
#include "support/time_zone.hpp"
#include "support/unicode.hpp"
#include "support/work_limit.hpp"

namespace chemin::transit {
namespace {

/// A country's feed has some tens of thousands of trips under way, with a few dozen calls each.
constexpr std::size_t kMostUpdatedCalls = 20'000'000;

std::size_t count_known_ids(const FeedIndex& index, const message::FeedMessage& message) {
    constexpr std::size_t kEnough = 200;
    std::size_t known = 0;
    const auto count = [&](std::string_view trip, std::string_view line, std::string_view stop) {
        known += index.trips(trip).size() + (index.line(line).valid() ? 1 : 0) + (index.stop(stop).valid() ? 1 : 0);
    };
    for (const message::TripUpdate& update : std::span{message.trips}.first(std::min(message.trips.size(), kEnough)))
        count(update.trip.trip_id, update.trip.route_id, update.calls.empty() ? "" : update.calls.front().stop_id);
    const Timetable& timetable = index.timetable();
    for (const auto& [alert, selectors] : std::span{message.alerts}.first(std::min(message.alerts.size(), kEnough))) {
        if (selectors.empty()) continue;
        const message::EntitySelector& selector = selectors.front();
        count(selector.trip.trip_id, selector.route_id, selector.stop_id);
        known += std::ranges::any_of(timetable.details->lines, [&](const LineDetails& line) {
            return line.feed == index.feed() && line.agency_id.valid() &&
                   timetable.text(line.agency_id) == selector.agency_id;
        });
    }
    return known;
}

FeedId likeliest_feed(const Timetable& timetable, const message::FeedMessage& message) {
    if (timetable.feeds.size() == 1 || (message.trips.empty() && message.alerts.empty())) return FeedId{0};
    std::vector<std::size_t> known;
    for (const FeedId feed : timetable.feeds.ids()) known.push_back(count_known_ids({timetable, feed}, message));
    const auto most = std::ranges::max_element(known);
    if (*most == 0)
        throw Refusal{Code::invalid_value, "None of the map's feeds has the message's trips, lines or stops"};
    if (std::ranges::count(known, *most) > 1)
        throw Refusal{Code::invalid_value,
                      "The message fits several of the map's feeds equally; name the one that it is for"};
    return FeedId{most - known.begin()};
}

/// Nothing if it names a line or a stop that the feed lacks, or nothing at all.
std::optional<Alert::Subject> subject_of(const FeedIndex& index, const message::EntitySelector& selector) {
    const std::string_view route = selector.route_id.empty() ? selector.trip.route_id : selector.route_id;
    Alert::Subject subject{.agency_id = std::string{selector.agency_id},
                           .trip_id = std::string{selector.trip.trip_id},
                           .day = selector.trip.start_date,
                           .start = selector.trip.start_time,
                           .line = index.line(route),
                           .stop = index.stop(selector.stop_id),
                           .line_type = selector.route_type,
                           .direction = selector.direction_id ? selector.direction_id : selector.trip.direction_id};
    if (subject.line.valid() == route.empty() || subject.stop.valid() == selector.stop_id.empty()) return std::nullopt;
    const bool names_any = subject.line.valid() || subject.stop.valid() || subject.line_type ||
                           !subject.agency_id.empty() || !subject.trip_id.empty();
    return names_any ? std::optional{std::move(subject)} : std::nullopt;
}

void add_runs(FeedIndex& index, const message::FeedMessage& message, Realtime& realtime) {
    const Time now = message.timestamp.value_or(time_now());
    std::set<std::pair<std::string, Time>> seen;
    std::size_t calls = 0;
    // Of two updates for one run, the later holds.
    for (std::size_t i = message.trips.size(); i-- > 0;) {
        WorkLimit::spend(message.trips[i].calls.size() + 10);
        std::optional<RunUpdate> run = resolve_update(index, message.trips[i], now);
        realtime.unknown_trips += run ? 0 : 1;
        if (!run || !seen.emplace(run->trip_id, run->start).second) continue;
        if ((calls += run->calls.size()) > kMostUpdatedCalls)
            throw Refusal{Code::too_big, fmt::format("The message changes more than {} calls", kMostUpdatedCalls)};
        run->trip_id = as_valid_utf8(run->trip_id);
        run->headsign = as_valid_utf8(run->headsign);
        realtime.runs.push_back(std::move(*run));
    }
    std::ranges::stable_sort(realtime.runs, {}, &RunUpdate::line);
}

}  // namespace

Realtime read_realtime(const Timetable& timetable, std::string_view feed_name, std::string_view bytes) {
    if (!timetable.details)
        throw Refusal{Code::invalid_service, "This map's timetable lacks what updates refer to; import it again"};
    message::FeedMessage message = message::parse(bytes);
    FeedIndex index{timetable,
                    feed_name.empty() ? likeliest_feed(timetable, message) : timetable.feed_named(feed_name)};
    Realtime realtime{.feed = index.feed(),
                      .timestamp = message.timestamp,
                      .has_trips = !message.trips.empty(),
                      .has_alerts = !message.alerts.empty()};
    add_runs(index, message, realtime);
    for (auto& [alert, selectors] : message.alerts) {
        for (const message::EntitySelector& selector : selectors) {
            if (std::optional<Alert::Subject> subject = subject_of(index, selector))
                alert.subjects.push_back(std::move(*subject));
        }
        for (Alert::Translations* text : {&alert.header, &alert.description, &alert.url}) {
            for (auto& [language, words] : *text) words = as_valid_utf8(words);
        }
        if (!alert.subjects.empty()) realtime.alerts.push_back(std::move(alert));
    }
    return realtime;
}

}  // namespace chemin::transit

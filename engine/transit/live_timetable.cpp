#include "engine/transit/live_timetable.hpp"

#include <fmt/core.h>

#include "engine/options/types.hpp"
#include "import/gtfs/realtime.hpp"
#include "support/digest.hpp"
#include "support/refusal.hpp"
#include "support/time_zone.hpp"

namespace chemin {

std::shared_ptr<const LiveTimetable::Entry> LiveTimetable::read(const transit::Timetable& timetable,
                                                                RealtimeMessage message) {
    option::Number{1, 1e9, true}.check("max_age", message.max_age);
    transit::Realtime content = transit::read_realtime(timetable, message.feed, message.bytes);
    message.feed = timetable.text(timetable.feeds[content.feed].name);
    message.received = message.received.value_or(time_now());
    // A producer's clock that runs ahead must not make its message last.
    const transit::Time made = std::min(content.timestamp.value_or(*message.received), *message.received);
    const transit::Time lapses =
        std::isinf(message.max_age) ? transit::Time::max() : made + std::chrono::seconds{std::lrint(message.max_age)};
    const std::uint64_t digest = digest_of(digest_of_bytes(std::as_bytes(std::span{message.bytes})),
                                           digest_of_bytes(std::as_bytes(std::span{message.feed})),
                                           content.timestamp.value_or(made).time_since_epoch().count());
    return std::make_shared<const Entry>(Entry{std::move(message), std::move(content), made, lapses, digest});
}

std::shared_ptr<const transit::Realtime> LiveTimetable::set(const transit::Timetable& timetable,
                                                            RealtimeMessage message) {
    const std::shared_ptr<const Entry> entry = read(timetable, std::move(message));
    const RealtimeMessage& own = entry->message;
    // One that has lapsed since its receipt, as on a replica that starts later, still ends those before it.
    if (entry->lapses <= *own.received) {
        throw Refusal{Code::invalid_value,
                      fmt::format("The message is {} s old, and max_age is {}; raise that to replay it",
                                  (*own.received - entry->made).count(), own.max_age)};
    }
    Feed& feed = feeds_[entry->content.feed];
    const auto is_newer = [&](const std::shared_ptr<const Entry>& other) {
        return other && other->made > entry->made && !std::isinf(own.max_age);
    };
    if ((entry->content.has_trips && is_newer(feed.trips)) || (entry->content.has_alerts && is_newer(feed.alerts)))
        throw Refusal{Code::invalid_value, "The feed already has a message with a later timestamp"};
    if (entry->content.has_trips) feed.trips = entry;
    if (entry->content.has_alerts) feed.alerts = entry;
    return {entry, &entry->content};
}

LiveTimetable::Current LiveTimetable::current() const {
    Current current;
    const auto add = [](const std::shared_ptr<const Entry>& entry, auto& list) -> std::uint64_t {
        if (!entry || entry->lapses <= time_now()) return 0;
        list.emplace_back(entry, &entry->content);
        return entry->digest;
    };
    for (const auto& [id, feed] : feeds_) {
        current.digest_of_trips += add(feed.trips, current.trips);
        current.digest_of_all += 3 * add(feed.alerts, current.alerts);
    }
    current.digest_of_all += current.digest_of_trips;
    return current;
}

LiveTimetable LiveTimetable::carried_over(const transit::Timetable& timetable) const {
    LiveTimetable next;
    for (const auto& [id, feed] : feeds_) {
        for (const auto part : {&Feed::trips, &Feed::alerts}) {
            if (!(feed.*part)) continue;
            try {
                const std::shared_ptr<const Entry> entry = read(timetable, (feed.*part)->message);
                next.feeds_[entry->content.feed].*part = entry;
            } catch (const Refusal&) {
                // The new map lacks the feed.
            }
        }
    }
    return next;
}

}  // namespace chemin

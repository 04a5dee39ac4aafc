#pragma once

#include <map>

#include "graph/realtime.hpp"

namespace chemin {

/// A message of GTFS-Realtime, as it is given to an engine.
struct RealtimeMessage {
    static constexpr double kUsualMaxAge = 600;

    std::string feed;  ///< Empty for the one that it fits best.
    std::string bytes;
    double max_age = kUsualMaxAge;  ///< In seconds. It may be infinite.
    /// For a message without a timestamp; by default now.
    std::optional<transit::Time> received{};
};

/// The messages that have been given for a timetable's feeds. Copies share them.
class LiveTimetable {
public:
    /// Those that have not lapsed.
    struct Current {
        std::vector<std::shared_ptr<const transit::Realtime>> trips{};
        std::vector<std::shared_ptr<const transit::Realtime>> alerts{};
        std::uint64_t digest_of_trips = 0;  ///< Both are 0 without any, and equal wherever the messages are.
        std::uint64_t digest_of_all = 0;
    };

    /// Puts a message in the place of the feed's last of its kind. Throws `Refusal`, also if it is stale or older than
    /// that.
    std::shared_ptr<const transit::Realtime> set(const transit::Timetable& timetable, RealtimeMessage message);
    void clear(transit::FeedId feed) { feeds_.erase(feed); }

    Current current() const;
    /// The same messages, as far as they fit another timetable.
    LiveTimetable carried_over(const transit::Timetable& timetable) const;

private:
    struct Entry {
        RealtimeMessage message;  ///< With its feed and the time of its receipt.
        transit::Realtime content;
        transit::Time made;
        transit::Time lapses;
        std::uint64_t digest;
    };

    struct Feed {
        std::shared_ptr<const Entry> trips{};
        std::shared_ptr<const Entry> alerts{};
    };

    static std::shared_ptr<const Entry> read(const transit::Timetable& timetable, RealtimeMessage message);

    std::map<transit::FeedId, Feed> feeds_;
};

}  // namespace chemin

#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include <cctz/time_zone.h>

namespace chemin {

/// A date and a time as someone wrote them.
struct WrittenTime {
    std::chrono::milliseconds since_1970;
    bool is_local;  ///< If so, it counts on a zone's wall clock. Otherwise it counts in UTC.

    auto operator<=>(const WrittenTime&) const = default;
};

inline std::chrono::sys_seconds time_now() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

/// From ISO 8601, where seconds and the offset are optional, or from `now`. Years are from 1970 to 2299.
std::optional<WrittenTime> parse_time(std::string_view text);

/// As `parse_time` reads it: in UTC, or without an offset.
std::string spell(WrittenTime time);

/// A zone of the system's database, such as `Europe/Lisbon`.
class TimeZone {
public:
    /// A stretch of time in which the clocks do not change.
    struct Era {
        std::chrono::sys_seconds end;
        std::chrono::seconds offset;
    };

    /// In any letter case. Nothing if the database has no such zone.
    static std::optional<TimeZone> named(std::string_view name);

    std::string name() const;
    Era era_at(std::chrono::sys_seconds time) const;

    /// A local time that comes twice means the first. One that is skipped is read on the clock from before the change,
    /// so 02:30 is 03:30 on a night that goes from 02:00 to 03:00.
    std::chrono::sys_time<std::chrono::milliseconds> resolve(WrittenTime time) const;

    /// In ISO 8601, with seconds and the offset.
    std::string spell(std::chrono::sys_seconds time) const;

private:
    explicit TimeZone(cctz::time_zone zone) : zone_{zone} {}

    cctz::time_zone zone_;
};

}  // namespace chemin

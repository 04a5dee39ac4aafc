#include "engine/traffic_book.hpp"

#include <fmt/format.h>

#include "engine/options/types.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin {

void check_speed(const SegmentSpeed& speed) {
    option::Number{0, SegmentSpeed::kHighest}.check("A speed in km/h", speed.km_per_hour.value_or(0));
    if (speed.start && speed.end && speed.start->is_local == speed.end->is_local && *speed.end <= *speed.start)
        throw Refusal{Code::invalid_value, "until must be later than from"};
}

void set_dates(SegmentSpeed& speed, std::string_view from, std::string_view until) {
    const auto date = [](std::string_view text, bool is_end) -> std::optional<WrittenTime> {
        if (text.empty()) return std::nullopt;
        if (const std::optional<WrittenTime> time = parse_bound(text, is_end)) return time;
        throw Refusal{Code::invalid_value, fmt::format("{} is {}, not a date in ISO 8601 such as 2026-03-04T08:00",
                                                       is_end ? "until" : "from", quote(printable(text)))};
    };
    speed.start = date(from, false);
    speed.end = date(until, true);
}

void TrafficBook::add(std::span<const SegmentSpeed> speeds) {
    for (const SegmentSpeed& speed : speeds) {
        const Key key{speed.from, speed.to, speed.start, speed.end};
        if (speed.km_per_hour) {
            rows_.insert_or_assign(key, speed);
        } else if (speed.is_dated()) {
            rows_.erase(key);
        } else {
            auto row = rows_.lower_bound(key);
            while (row != rows_.end() && row->second.from == speed.from && row->second.to == speed.to)
                row = rows_.erase(row);
        }
    }
}

std::vector<SegmentSpeed> TrafficBook::all() const {
    std::vector<SegmentSpeed> speeds;
    speeds.reserve(rows_.size());
    for (const auto& [key, speed] : rows_) speeds.push_back(speed);
    return speeds;
}

std::vector<SegmentSpeed> TrafficBook::dated() const {
    std::vector<SegmentSpeed> speeds;
    for (const auto& [key, speed] : rows_) {
        if (speed.is_dated()) speeds.push_back(speed);
    }
    return speeds;
}

}  // namespace chemin

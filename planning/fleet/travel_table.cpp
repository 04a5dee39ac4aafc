#include "planning/fleet/travel_table.hpp"

#include <algorithm>

namespace chemin::fleet {

TravelTable::Correction Travel::correction(LocationId from, LocationId to) const {
    if (table_->corrections.empty()) return {};
    const std::vector<TravelTable::Correction>& known = table_->corrections[from];
    const auto found = std::ranges::find(known, to, &TravelTable::Correction::to);
    return found != known.end() ? *found : TravelTable::Correction{};
}

/// In each hour that it touches, a leg gets on at that hour's pace. So nobody who leaves later arrives sooner (Ichoua,
/// Gendreau and Potvin, 2003).
Duration Travel::time_by_clock(LocationId from, LocationId to, Duration moment, bool is_departure) const {
    constexpr std::int64_t kHour = std::int64_t{3600} * Duration::kPerUnit;
    const Duration more = correction(from, to).time;
    if (table_->hours.empty()) return std::clamp(usual_time(from, to) + more, Duration{}, kNever);
    const std::int64_t last = std::ssize(table_->hours) - 1;
    const std::int64_t begin = (moment - table_->first_hour).count;
    std::int64_t now = begin;
    double share_left = 1;
    for (std::int64_t hour = std::clamp<std::int64_t>((now - (is_departure ? 0 : 1)) / kHour, 0, last);;
         hour += is_departure ? 1 : -1) {
        const auto [index, factor] = table_->hours[hour];
        const Matrix::Value seconds = (index == 0 ? table_->seconds : table_->periods[index - 1])(from, to);
        if (seconds == Matrix::kNoWay) return table_->time_of_gap;
        const double whole = factor * static_cast<double>(seconds * use_.pace.count);
        const auto needed = static_cast<std::int64_t>(share_left * whole);
        const std::int64_t border = (hour + (is_departure ? 1 : 0)) * kHour;
        if (needed <= std::abs(border - now) || hour == (is_departure ? last : 0))
            return std::clamp(Duration{std::abs(now - begin) + needed} + more, Duration{}, kNever);
        share_left -= static_cast<double>(std::abs(border - now)) / whole;
        now = border;
    }
}

Length Travel::length(LocationId from, LocationId to) const {
    const Matrix::Value metres = table_->metres.empty() ? 0 : table_->metres(from, to);
    if (metres == Matrix::kNoWay) return {};
    return Length{std::int64_t{metres} * Length::kPerUnit} + correction(from, to).length;
}

Leg Travel::leg(LocationId from, LocationId to, Duration departure) const {
    const double cost = table_->costs.empty() ? 0 : table_->costs(from, to);
    return {time(from, to, departure), length(from, to),
            use_.share_of_cost * cost + use_.cost_per_second * table_->seconds(from, to)};
}

void correct(TravelTable& table, const TableUse& use, std::pair<LocationId, LocationId> ends, Duration departure,
             const Leg& driven) {
    const auto [from, to] = ends;
    table.corrections.resize(table.seconds.size());
    std::erase_if(table.corrections[from], [&](const TravelTable::Correction& old) { return old.to == ends.second; });
    const Leg expected = Travel{table, use}.leg(from, to, departure);
    if (expected.time < kNever)
        table.corrections[from].push_back({to, driven.time - expected.time, driven.length - expected.length});
}

}  // namespace chemin::fleet

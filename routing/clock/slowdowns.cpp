#include "routing/clock/slowdowns.hpp"

#include <algorithm>

namespace chemin {
namespace {

/// A conditional speed limit may be higher than the usual one.
double least_share_of_pace(const Roads& roads, DirectedEdge directed) {
    const ScheduleId* limits = roads.schedules ? roads.schedules->paces.find(directed) : nullptr;
    if (limits == nullptr) return 1;
    return std::ranges::min(roads.schedules->rules[*limits], {}, &Schedules::Rule::value).value /
           double{Schedules::kStoredPace};
}

}  // namespace

Slowdowns::Slowdowns(const Roads& roads) {
    if (!roads.usual_speeds) return;
    speeds_ = *roads.usual_speeds;
    known_ = std::vector<std::atomic<double>>(kHoursPerWeek * kHoursPerWeek);
    stored_paces_.resize(speeds_.curves.size());
    for (const DirectedEdge directed : roads.directed_edge_of) {
        for (const UsualSpeeds::Piece piece : roads.usual_speeds->pieces_of(directed)) {
            if (!piece.curve.valid()) continue;
            auto& [least, most] = stored_paces_[piece.curve];
            least = std::min(least, roads.pace(directed) * least_share_of_pace(roads, directed));
            most = std::max(most, roads.pace(directed));
        }
    }
}

double Slowdowns::between(HourOfWeek first, HourOfWeek other) const {
    std::atomic<double>& known =
        known_[static_cast<std::size_t>(first) * kHoursPerWeek + static_cast<std::size_t>(other)];
    if (known > 0) return known;
    double ratio = 1;
    for (const CurveId id : speeds_.curves.ids()) {
        const auto [least, most] = stored_paces_[id];
        if (most == 0) continue;
        for (const double stored : {least, most})
            ratio =
                std::max(ratio, speeds_.curve(id).pace_at(other, stored) / speeds_.curve(id).pace_at(first, stored));
    }
    return known = ratio;
}

double Slowdowns::between(const Period& first, const Period& other) const {
    if (first.has_current != other.has_current || first.lacks_current != other.lacks_current ||
        first.dates != other.dates || first.closure_dates != other.closure_dates)
        return std::numeric_limits<double>::infinity();
    double most = 1;
    for (const Period::Hour from : first.hours) {
        for (const Period::Hour to : other.hours) {
            if (from.zone == to.zone) most = std::max(most, between(from.of_week, to.of_week));
        }
    }
    return most;
}

Period Slowdowns::without_slower_hours(Period period) const {
    std::vector<Period::Hour> kept;
    for (const Period::Hour hour : period.hours) {
        const auto is_no_slower = [&](Period::Hour a, Period::Hour b) {
            return a.zone == b.zone && between(b.of_week, a.of_week) == 1;
        };
        if (std::ranges::any_of(kept, [&](Period::Hour other) { return is_no_slower(other, hour); })) continue;
        std::erase_if(kept, [&](Period::Hour other) { return is_no_slower(hour, other); });
        kept.push_back(hour);
    }
    period.hours = std::move(kept);
    return period;
}

}  // namespace chemin

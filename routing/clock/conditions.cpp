#include "routing/clock/conditions.hpp"

#include <algorithm>
#include <numeric>

namespace chemin {
namespace {

constexpr std::size_t kBitsOfSchedules = 30;
constexpr ConditionBits kDatedRows = 1U << kBitsOfSchedules;

ConditionBits bit_of(ScheduleId schedule) { return 1U << schedule.value % kBitsOfSchedules; }

/// Whether it ever has another value than its most permissive one. If that depends on the place, it may.
bool may_restrict(const Schedules& schedules, ScheduleId schedule, const Clock& clock, Interval interval) {
    const std::span<const Schedules::Rule> rules = schedules.rules[schedule];
    std::int64_t minutes = 60;
    for (const Schedules::Rule& rule : rules.first(rules.size() - 1)) {
        const Condition condition = schedules.condition(rule.condition);
        if (std::ranges::any_of(condition.details, &SpanDetail::depends_on_place)) return true;
        for (const TimeSpan& span : condition.spans)
            minutes = std::gcd(minutes, std::gcd(span.from_minute, span.to_minute));
    }
    const std::uint32_t least = std::ranges::min(rules, {}, &Schedules::Rule::value).value;
    for (const ZoneId zone : clock.zones()) {
        for (Instant time = interval.from; time < interval.until;
             time = clock.boundary(time, {minutes * kMinute.count}, Direction::forward, zone)) {
            if (schedules.value_at(schedule, clock.local(time, zone), {}) != least) return true;
        }
    }
    return false;
}

}  // namespace

ConditionBits conditions_on(const LiveRoads& roads, VertexId vertex) {
    const DirectedEdge directed = roads.directed_edge_of[vertex];
    ConditionBits bits = 0;
    if (!roads.rows.changes.empty() && std::ranges::any_of(roads.rows.of_edges[directed], &TrafficRow::is_dated))
        bits = kDatedRows;
    if (!roads.schedules || !roads.traits(directed).has(Trait::limited)) return bits;
    for (const Schedules::Gate& gate : roads.schedules->gates.all_of(vertex)) bits |= bit_of(gate.openings);
    const ScheduleId* paces = roads.schedules->paces.find(directed);
    return paces != nullptr ? bits | bit_of(*paces) : bits;
}

ConditionBits conditions_in_force(const LiveRoads& roads, const Clock& clock, Interval interval) {
    // A period has all rows right unless one starts or ends within its horizon.
    const Interval near{interval.from - kDay - kHour, interval.until + kDay + kHour};
    ConditionBits bits = roads.rows.widened({near.from, near.from + Duration{1}}).covers(near) ? 0 : kDatedRows;
    for (const ScheduleId id : IdRange<ScheduleId>{roads.schedules ? roads.schedules->rules.size() : 0}) {
        if ((bits & bit_of(id)) == 0 && may_restrict(*roads.schedules, id, clock, interval)) bits |= bit_of(id);
    }
    return bits;
}

}  // namespace chemin

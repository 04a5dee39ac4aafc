#include "routing/clock/conditions.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "support/sorted.hpp"

namespace chemin {
namespace {

constexpr std::size_t kBitsOfSchedules = 30;
constexpr ConditionBits kDatedRows = 1U << kBitsOfSchedules;

ConditionBits bit_of(ScheduleId schedule) { return 1U << schedule.value % kBitsOfSchedules; }

std::uint32_t least_value(const Schedules& schedules, ScheduleId schedule, std::span<const ShutGate> shut = {}) {
    const std::span<const ShutGate> own = equal_range_by(shut, schedule, &ShutGate::schedule);
    return own.empty() ? std::ranges::min(schedules.rules[schedule], {}, &Schedules::Rule::value).value
                       : own[0].least_value;
}

/// The least and the highest value that a schedule may have during an interval, at any place.
std::pair<std::uint32_t, std::uint32_t> values_during(const Schedules& schedules, ScheduleId schedule,
                                                      const Clock& clock, Interval interval) {
    constexpr std::uint32_t kHighest = std::numeric_limits<std::uint32_t>::max();
    const std::span<const Schedules::Rule> rules = schedules.rules[schedule];
    std::int64_t minutes = 60;
    for (const Schedules::Rule& rule : rules.first(rules.size() - 1)) {
        const Condition condition = schedules.condition(rule.condition);
        if (std::ranges::any_of(condition.details, &SpanDetail::follows_sun)) return {0, kHighest};
        for (const TimeSpan& span : condition.spans)
            minutes = std::gcd(minutes, std::gcd(span.from_minute, span.to_minute));
    }
    std::vector<Locality> localities;
    for (const CountryId country : IdRange<CountryId>{schedules.details ? schedules.details->holidays.size() : 0})
        localities.push_back({.holidays = schedules.details->holidays[country]});
    if (localities.empty()) localities.emplace_back();
    std::pair<std::uint32_t, std::uint32_t> range{kHighest, 0};
    for (const ZoneId zone : clock.zones()) {
        for (Instant time = interval.from; time < interval.until;
             time = clock.boundary(time, {minutes * kMinute.count}, Direction::forward, zone)) {
            for (const Locality& locality : localities) {
                const std::uint32_t value = schedules.value_at(schedule, clock.local(time, zone), locality);
                range = {std::min(range.first, value), std::max(range.second, value)};
            }
        }
    }
    return range;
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

ConditionBits conditions_in_force(const LiveRoads& roads, const Clock& clock, Interval interval,
                                  std::span<const ShutGate> shut) {
    // A period has all rows right unless one starts or ends within its horizon.
    const Interval near{interval.from - kDay - kHour, interval.until + kDay + kHour};
    ConditionBits bits = roads.rows.widened({near.from, near.from + Duration{1}}).covers(near) ? 0 : kDatedRows;
    for (const ScheduleId id : IdRange<ScheduleId>{roads.schedules ? roads.schedules->rules.size() : 0}) {
        if ((bits & bit_of(id)) == 0 &&
            values_during(*roads.schedules, id, clock, interval).second > least_value(*roads.schedules, id, shut))
            bits |= bit_of(id);
    }
    return bits;
}

ConditionBits conditions_of_speed_limits(const Roads& roads) {
    ConditionBits bits = 0;
    if (!roads.schedules) return bits;
    for (const ScheduleId schedule : roads.schedules->paces.values) bits |= bit_of(schedule);
    return bits;
}

std::vector<ShutGate> gates_shut_during(const Roads& roads, const Clock& clock, Interval interval) {
    if (!roads.schedules) return {};
    std::set<ScheduleId> of_gates;
    for (const Schedules::Gate& gate : roads.schedules->gates.values) of_gates.insert(gate.openings);
    std::vector<ShutGate> shut;
    for (const ScheduleId id : of_gates) {
        const std::uint32_t least = values_during(*roads.schedules, id, clock, interval).first;
        if (least > least_value(*roads.schedules, id)) shut.push_back({id, least});
    }
    return shut;
}

bool is_shut(const Roads& roads, std::span<const ShutGate> shut, VertexId vertex) {
    if (shut.empty() || !roads.traits(roads.directed_edge_of[vertex]).has(Trait::limited)) return false;
    return std::ranges::any_of(roads.schedules->gates.all_of(vertex), [&](const Schedules::Gate& gate) {
        return static_cast<Opening>(least_value(*roads.schedules, gate.openings, shut)) > gate.least_open;
    });
}

}  // namespace chemin

#include "import/roads/schedule_table.hpp"

namespace chemin {

std::optional<Schedules> store_schedules(std::span<const TimedGate> gates,
                                         const std::map<DirectedEdge, Schedule>& paces) {
    if (gates.empty() && paces.empty()) return std::nullopt;
    std::map<Schedule, ScheduleId> schedules;
    std::map<TimeCondition, ConditionId> conditions;
    const auto id_of = [&](const Schedule& schedule) {
        for (const Schedule::Rule& rule : schedule.rules) conditions.try_emplace(rule.condition, conditions.size());
        return schedules.try_emplace(schedule, schedules.size()).first->second;
    };
    std::vector<std::pair<VertexId, Schedules::Gate>> stored_gates;
    for (const auto& [vertex, openings, least_open] : gates)
        stored_gates.push_back({vertex, {id_of(*openings), least_open}});
    std::map<DirectedEdge, ScheduleId> stored_paces;
    for (const auto& [directed, schedule] : paces) stored_paces[directed] = id_of(schedule);

    const auto list_spans = [&](auto emit) {
        for (const auto& [condition, id] : conditions) {
            for (const TimeSpan& span : condition.spans) emit(id, span);
        }
    };
    const auto list_rules = [&](auto emit) {
        for (const auto& [schedule, id] : schedules) {
            for (const auto& [condition, value] : schedule.rules)
                emit(id, Schedules::Rule{conditions.at(condition), value});
            emit(id, Schedules::Rule{{}, schedule.otherwise});
        }
    };
    Schedules stored{Lists<TimeSpan, ConditionId>::group(conditions.size(), list_spans),
                     Lists<Schedules::Rule, ScheduleId>::group(schedules.size(), list_rules),
                     SparseArray<Schedules::Gate, VertexId>::of(stored_gates),
                     SparseArray<ScheduleId, DirectedEdge>::of(stored_paces)};
    const auto details = Lists<SpanDetail, ConditionId>::group(conditions.size(), [&](auto emit) {
        for (const auto& [condition, id] : conditions) {
            for (const SpanDetail& detail : condition.details) emit(id, detail);
        }
    });
    if (!details.items.empty()) stored.details = ConditionDetails{details, {}, {}};
    return stored;
}

}  // namespace chemin

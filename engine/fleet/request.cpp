#include "engine/fleet/request.hpp"

namespace chemin {

FleetOptions merged(const FleetOptions& first, const FleetOptions& fallback) {
    using Options = FleetOptions;
    const auto either = [&](auto field) { return first.*field ? first.*field : fallback.*field; };
    return {either(&Options::seconds),
            either(&Options::iterations),
            either(&Options::seed),
            either(&Options::geometry),
            either(&Options::threads),
            either(&Options::stop),
            first.date.empty() ? fallback.date : first.date,
            either(&Options::radius),
            either(&Options::balance),
            either(&Options::finish),
            either(&Options::change),
            either(&Options::check),
            first.format};
}

void FleetRequest::Vehicle::order_breaks() {
    std::vector<std::size_t> places;
    std::vector<std::pair<fleet::Break, FleetLabel>> timed;
    for (std::size_t i = 0; i < breaks.size(); ++i) {
        if (rules.breaks[i].windows == fleet::Windows{}) continue;
        places.push_back(i);
        timed.emplace_back(rules.breaks[i], breaks[i]);
    }
    // The given order stands wherever it can be kept.
    Duration free;
    for (const auto& [pause, label] : timed)
        free = std::min(pause.windows.first_start(free) + pause.service, fleet::kNever);
    if (free < fleet::kNever) return;
    std::ranges::stable_sort(timed, {}, [&](const auto& own) { return own.first.windows.list.back().close; });
    for (std::size_t i = 0; i < places.size(); ++i) std::tie(rules.breaks[places[i]], breaks[places[i]]) = timed[i];
}

/// Kahn's algorithm.
std::optional<fleet::TaskId> FleetRequest::find_cycle() const {
    IdVector<fleet::TaskId, std::size_t> followers(tasks.size());
    for (const Task& task : tasks) {
        for (const fleet::TaskId earlier : task.rules.after) ++followers[earlier];
    }
    std::vector<fleet::TaskId> free;
    for (const fleet::TaskId id : followers.ids()) {
        if (followers[id] == 0) free.push_back(id);
    }
    for (std::size_t i = 0; i < free.size(); ++i) {
        for (const fleet::TaskId earlier : tasks[free[i]].rules.after) {
            if (--followers[earlier] == 0) free.push_back(earlier);
        }
    }
    for (const fleet::TaskId id : followers.ids()) {
        if (followers[id] > 0 && !tasks[id].rules.after.empty()) return id;
    }
    return std::nullopt;
}

fleet::Rates usual_rates(const FleetRequest& request, fleet::TableId table) {
    const FleetRequest::Travel& travel = request.travels[table];
    if (!travel.own.costs.empty()) return {.per_hour = 0, .per_cost = 1};
    const Metric metric = travel.on_map.metric;
    const auto has_it = [&](const FleetRequest::Travel& other) { return other.on_map.metric == metric; };
    switch (std::ranges::all_of(request.travels, has_it) ? metric : Metric::fastest) {
        case Metric::shortest: return {.per_hour = 0, .per_km = 1000};
        case Metric::cheapest: return {.per_hour = 0, .per_cost = 100 / kFleetPriceParts};
        default: return {};
    }
}

}  // namespace chemin

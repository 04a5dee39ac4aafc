#include "routing/clock/timed_potential.hpp"

#include "routing/table/cell.hpp"

namespace chemin {
namespace {

/// The least that a count of `Duration` costs anywhere.
double cost_of_time(const Costing& costing) {
    const Weighting& weighting = costing.weighting();
    if (costing.scale().divisor != 1 && weighting.rounding == Rounding::down) return 0;
    double factor = 1;
    if (costing.has_factors()) {
        for (const RoadType type : costing.network().inventory().types)
            factor = std::min(factor, factor_for(weighting.factors, type));
        if (weighting.areas) factor *= std::min(weighting.areas->least(), 1.0);
    }
    return factor * static_cast<double>(costing.scale().rates.each.duration.count) /
           static_cast<double>(costing.scale().divisor);
}

/// Where the part of a search that a hierarchy knows ends, with the least cost from there to the goals.
std::vector<Seed> seeds_of(const Costing& costing, const Period& period, std::span<const Position> goals,
                           Direction direction) {
    const Roads& roads = costing.roads();
    std::vector<Seed> seeds;
    for (const Position goal : goals) {
        const DirectedEdge directed = roads.directed_edge_of[goal.vertex];
        const bool is_at_vertex = direction == Direction::forward || goal.at == Length{};
        const EdgeInterval part = is_at_vertex ? EdgeInterval{directed, {}, goal.at}
                                               : EdgeInterval{directed, goal.at, roads.length(directed)};
        const std::optional<Quantities> used = least_used(costing.network(), period, part);
        if (!used) continue;
        const Cost cost = costing.weigh(*used, costing.factor(directed, part.from, part.to));
        if (is_at_vertex) {
            seeds.push_back({goal.vertex, cost});
            continue;
        }
        for (const Arc& turn : costing.graph().out[goal.vertex])
            seeds.push_back({turn.other, cost + costing.turning(turn)});
    }
    // A hierarchy ignores dearer seeds.
    for (Seed& seed : seeds) seed.cost = std::min<Cost>(seed.cost, Hierarchy::kMaxDistance / 2);
    return seeds;
}

}  // namespace

std::vector<TimedPotential::Window> TimedPotential::windows(const Stepper& stepper,
                                                            std::span<const TimedPosition> starts) {
    const Costing& costing = stepper.costing();
    const Clock& clock = *costing.clock();
    const Direction direction = stepper.direction();
    const Window always{Period::always(costing.roads())};
    const double rate = cost_of_time(costing);
    if (rate == 0) return {always};

    const auto along = [&](Instant time) { return direction == Direction::forward ? time.count : -time.count; };
    const Instant first =
        std::ranges::min(starts, {}, [&](const TimedPosition& start) { return along(start.moment.time); }).moment.time;
    const auto window = [&](Instant from, Instant to) {
        Window made{Period::between(costing.roads(), clock, std::min(from, to), std::max(from, to))};
        for (const auto& [position, moment] : starts) {
            const auto wait = static_cast<double>(along(to) - along(moment.time));
            made.last = std::min(made.last, moment.cost + static_cast<Cost>(std::floor(rate * wait)));
        }
        return made;
    };
    const Instant second = clock.boundary(first, kHour, direction);
    const Instant third = clock.boundary(second, kHour, direction);
    const Window first_hour = window(first, second);
    const Window both_hours = window(first, third);
    std::vector<Window> windows;
    if (first_hour.period != both_hours.period) windows.push_back(first_hour);
    // Only where the cost tells the time does it tell that a label lies in the second hour.
    const auto is_in_step = [&](const TimedPosition& start) {
        return along(start.moment.time) - start.moment.cost == along(starts[0].moment.time) - starts[0].moment.cost;
    };
    if (Window second_hour = window(second, third); cost_is_duration(costing) &&
                                                    second_hour.period != both_hours.period &&
                                                    std::ranges::all_of(starts, is_in_step)) {
        second_hour.first = first_hour.last;
        second_hour.before = first_hour.period;
        windows.push_back(std::move(second_hour));
    }
    if (both_hours.period != always.period) windows.push_back(both_hours);
    windows.push_back(always);
    return windows;
}

void TimedPotential::aim(const Method& method, const Stepper& stepper, std::span<const TimedPosition> starts,
                         std::span<const Position> goals) {
    release();
    method_ = &method;
    direction_ = stepper.direction();
    goals_ = goals;
    if (method.bound_within && !starts.empty() && !goals.empty()) windows_ = windows(stepper, starts);
}

void TimedPotential::prepare(std::size_t window) {
    Bound& bound = bounds_.at(window);
    const Period& period = windows_[window].period;
    bound.is_asked_for = true;
    bound.hierarchy = method_->bound_within(period);
    if (!bound.hierarchy) return;
    bound.potential.aim(*bound.hierarchy, seeds_of(method_->costing, period, goals_, direction_), direction_);
    const std::optional<Period>& before = windows_[window].before;
    if (!before) return;
    const bool knows_before = bounds_[0].hierarchy && windows_[0].period == *before;
    bound.slowdown = {method_->slowdown(*before, period), knows_before
                                                              ? method_->slowdown(period, *before)
                                                              : Slowdown{std::numeric_limits<double>::infinity()}};
}

void TimedPotential::release() {
    windows_.clear();
    for (Bound& bound : bounds_) {
        bound.hierarchy.reset();
        bound.is_asked_for = false;
    }
}

}  // namespace chemin

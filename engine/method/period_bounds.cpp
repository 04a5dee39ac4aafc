#include "engine/method/period_bounds.hpp"

#include "routing/clock/timed_potential.hpp"

namespace chemin {

void PeriodBounds::expect_bulk() {
    is_bulk_ = true;
    const Clock& clock = *costing_.clock();
    const TimedPosition start{{}, {0, clock.anchor()}};
    for (const auto& window : TimedPotential::windows({costing_, clock.direction()}, {&start, 1})) {
        if (!find(window.period) || !window.before) continue;
        slowdown(*window.before, window.period);
        if (find(*window.before)) slowdown(window.period, *window.before);
    }
}

std::shared_ptr<const Hierarchy> PeriodBounds::find(const Period& period) {
    const WeightCache::Shared found = look_up(period);
    return {found, found ? &found->whole->hierarchy() : nullptr};
}

WeightCache::Shared PeriodBounds::look_up(const Period& period) {
    const std::scoped_lock lock{mutex_};
    auto known = std::ranges::find(asked_, period, [](const auto& entry) -> const Period& { return entry.first; });
    if (known == asked_.end()) known = asked_.emplace(known, period, obtain(period));
    return known->second;
}

WeightCache::Shared PeriodBounds::obtain(const Period& period) {
    WeightingSet least{costing_.weighting()};
    least.front().period = period;
    least.front().avoided = {};  // So that requests with different polygons share the bound.
    WeightCache::Candidate candidate{{profile_.name(), least}, std::move(least), true};
    if (WeightCache::Shared found = cache_.find(profile_, candidate.key)) return found;
    if (is_bulk_) return cache_.customize_now(profile_, candidate);
    if (cache_.await_earned(profile_, {&candidate, 1})) {
        if (WeightCache::Shared found = cache_.find(profile_, candidate.key)) return found;
    }
    missed_.push_back(std::move(candidate));
    return nullptr;
}

void PeriodBounds::finish(std::size_t work) {
    std::vector<WeightCache::Shared> used;
    for (const auto& [period, hierarchy] : asked_) {
        if (hierarchy) used.push_back(hierarchy);
    }
    cache_.count_miss({missed_, used, work});
}

}  // namespace chemin

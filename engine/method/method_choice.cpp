#include "engine/method/method_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/method/bound_choice.hpp"
#include "routing/weights/bound_mix.hpp"
#include "support/refusal.hpp"

namespace chemin {

Situation MethodChoice::situation(Algorithm wanted) {
    const Metric metric = costing_.metric();
    const Network& stored = profile_.network().stored;
    const MetricIndex& index = stored.metrics[stored.metric_slot(metric)];
    const bool may_use_cache =
        !costing_.is_plain() && !costing_.varies() &&
        (wanted == Algorithm::automatic ? profile_.customizes(metric) : wanted == Algorithm::cch);
    return {.metric = metric,
            .vertices = costing_.graph().vertex_count(),
            .has_own_weights = !costing_.is_plain(),
            .varies = costing_.varies(),
            .is_updated = costing_.base().is_changed,
            .is_metric_imported = index.wanted,
            .has_dissection = stored.dissection.has_value(),
            .has_stored_hierarchy = profile_.stored_hierarchy(metric) != nullptr,
            .has_hub_labels = index.hub_labels.has_value(),
            .has_topology = profile_.ready_topology() != nullptr,
            .has_customized_hierarchy = profile_.ready_hierarchy(metric) != profile_.stored_hierarchy(metric),
            .has_own_hierarchy = may_use_cache && find_own_hierarchy()};
}

Method MethodChoice::choose(Algorithm wanted, double inflate, Work work) {
    const auto [algorithm, customize] = plan_with_lanes(wanted, work);
    Method method{costing_, algorithm};
    if (costing_.varies()) {
        if (algorithm == Algorithm::dijkstra) return method;
        if (!periods_) periods_.emplace(profile_, costing_, cache_);
        if (customize == SearchPlan::Customize::now) periods_->expect_bulk();
        method.periods = &*periods_;
        return method;
    }
    profile_.note_demand(costing_.metric());
    if (customize == SearchPlan::Customize::once_earned && customize_earned()) method.algorithm = Algorithm::cch;
    if (has_potential(method.algorithm)) {
        method.inflate = inflate;
    } else if (inflate != 1 && wanted != Algorithm::automatic) {
        throw Refusal{Code::invalid_options, fmt::format("inflate needs astar or alt, not {}", name_of(wanted))};
    }

    if (profile_.has_closures() && !costing_.weighting().opens_roads())
        method.open_components = [&profile = profile_]() -> const Components& { return profile.open_components(); };
    if (needs_hierarchy(method.algorithm)) attach_hierarchy(method);
    if (method.algorithm == Algorithm::alt) {
        for (const BoundTerm& term : metric_bounds(costing_, std::bind_front(&LiveProfile::customizes, &profile_)))
            method.landmarks.at(term.source) = &profile_.landmarks(static_cast<Metric>(term.source));
    }
    if (method.algorithm == Algorithm::ch_potentials) {
        if (profile_.ready_hierarchy(costing_.metric()) == nullptr) profile_.customized_hierarchy(costing_.metric());
        used_bounds_ = choose_bounds(profile_, cache_.all_of(profile_), method);
        if (!method.mixed_bound && method.bounds.empty() && wanted == Algorithm::automatic)
            method.algorithm = Algorithm::bidirectional;
    }
    return method;
}

SearchPlan MethodChoice::plan_with_lanes(Algorithm wanted, Work work) {
    const Situation now = situation(wanted);
    const SearchPlan without = plan(wanted, now, work);
    if (work.settled_with_lanes >= work.settled || !costing_.weighting().scale) return without;
    const SearchPlan with = plan(wanted, now, {work.settled_with_lanes});
    if (with == without) return without;
    customize_earned();
    misses_lanes_ = !own_hierarchy_ && !has_lanes_for(costing_, cache_.all_of(profile_));
    return misses_lanes_ || own_hierarchy_ ? without : with;
}

bool MethodChoice::find_own_hierarchy() {
    if (candidates_.empty()) {
        WeightingSet own{costing_.weighting()};
        candidates_.push_back({{profile_.name(), own}, std::move(own)});
    }
    if (!own_hierarchy_) own_hierarchy_ = cache_.find(profile_, candidates_.front().key);
    return own_hierarchy_ != nullptr;
}

bool MethodChoice::customize_earned() {
    candidates_.erase(candidates_.begin() + 1, candidates_.end());
    for (WeightingSet& coarser : coarser_weightings(costing_)) {
        WeightKey key{profile_.name(), coarser};
        if (key != candidates_.front().key && !cache_.find(profile_, key))
            candidates_.push_back({std::move(key), std::move(coarser), true});
    }
    if (cache_.await_earned(profile_, candidates_)) is_customized_here_ = find_own_hierarchy();
    return own_hierarchy_ != nullptr;
}

// The profile's own hierarchies live as long as the request's snapshot. One from the cache may be evicted at any time,
// so the method shares in owning it.
void MethodChoice::attach_hierarchy(Method& method) {
    const Metric metric = costing_.metric();
    const WeightedHierarchy* chosen = nullptr;
    if (costing_.is_plain()) {
        chosen = method.algorithm == Algorithm::cch ? &profile_.customized_hierarchy(metric)
                                                    : profile_.stored_hierarchy(metric);
    } else {
        if (!find_own_hierarchy()) {
            own_hierarchy_ = cache_.customize_now(profile_, candidates_.front());
            is_customized_here_ = true;
        }
        chosen = &*own_hierarchy_->whole;
    }
    method.hierarchy = {own_hierarchy_, &chosen->hierarchy()};
    if (costing_.closes_roads() || profile_.has_closures()) chosen->attach_closures(method);
    chosen->attach_columns(method);
    const Network& stored = profile_.network().stored;
    if (method.algorithm == Algorithm::hub) method.hub_labels = &*stored.metrics[stored.metric_slot(metric)].hub_labels;
}

void MethodChoice::finish(std::size_t work) {
    if (periods_) periods_->finish(work);
    if (candidates_.empty()) return;
    if (misses_lanes_) return cache_.count_miss({std::span{candidates_}.subspan(1), {}, work});
    if (own_hierarchy_) return cache_.count_use(candidates_.front().key, !is_customized_here_);
    cache_.count_miss({candidates_, used_bounds_, work});
}

}  // namespace chemin

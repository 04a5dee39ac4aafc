#include "engine/method/period_hierarchies.hpp"

#include "routing/table/cell.hpp"
#include "routing/weights/bound_mix.hpp"

namespace chemin {

// Only the hours that can change a weight are kept, so that more periods share a hierarchy.
Weighting PeriodHierarchies::own_within(const Period& period) const {
    Weighting own = costing_.weighting();
    const bool weighs_fuel = costing_.scale().rates.each.fuel > Fuel{};
    own.period = weighs_fuel ? period : costing_.network().slowdowns().without_slower_hours(period);
    return own;
}

Weighting PeriodHierarchies::usual_within(Metric metric, const Period& period) const {
    Weighting usual = Weighting::of(costing_.network(), {.metric = metric, .depart_at = "now"});
    if (!usual.closes_no_more_than(costing_.weighting())) usual.size = {{}, true};
    usual.period = metric == Metric::cheapest ? period : costing_.network().slowdowns().without_slower_hours(period);
    return usual;
}

std::shared_ptr<const Hierarchy> PeriodHierarchies::hierarchy(const Period& period) {
    const Held found = look_up(own_within(period), Need::answer);
    if (found.whole == nullptr) lacks_answer_ = true;
    return found.shared();
}

// A request whose prices never come again has no hierarchy of its own. Its time is then bounded by the period's usual
// durations, and all else by the least that it ever costs.
PeriodBound PeriodHierarchies::bound(const Period& period) {
    if (auto own = look_up(own_within(period), Need::guide).shared())
        return {{{std::move(own)}}, costing_.least_cost_of_time()};

    const Period always = Period::always(costing_.roads());
    std::vector<Weighting> weightings{
        usual_within(costing_.metric() == Metric::shortest ? Metric::shortest : Metric::fastest, period)};
    if (costing_.metric() == Metric::cheapest) {
        weightings.push_back(usual_within(Metric::cheapest, always));
        weightings.push_back(weightings.back());
        weightings.back().set_rates(costing_.network(), {{.fuel{1}}}, Rounding::down);
    }
    std::vector<BoundSource> sources;
    for (const Weighting& weighting : weightings) {
        // A little toll tells a source that charges for it from one that does not.
        Quantities usual = costing_.network().inventory().long_route;
        usual.toll = {usual.length.count / 10};
        sources.push_back({weighting, static_cast<double>(Costing{costing_.network(), weighting}.weigh(usual))});
    }
    std::vector<BoundTerm> terms = mix_bounds(costing_, sources).terms;
    std::ranges::sort(terms, {}, &BoundTerm::source);
    PeriodBound bound;
    for (const BoundTerm& term : terms) {
        auto found = look_up(weightings[term.source], Need::answer).shared();
        if (!found && term.source == 0) return {};
        if (!found) continue;
        bound.terms.push_back({std::move(found), term.factor, bound.terms.empty() ? 1.0 : 0.0});
        if (term.source == 0 && costing_.metric() != Metric::shortest) bound.cost_of_time = term.factor;
    }
    return bound;
}

Method PeriodHierarchies::method(const Costing& during) {
    const Period& period = during.weighting().period.value();
    const bool is_enough = cost_is_duration(costing_) || !costing_.depends_on_speed() || !costing_.weighting().scale ||
                           period == Period::always(costing_.roads());
    const Held own = look_up(own_within(period), is_enough ? Need::answer : Need::guide);
    if (own.whole == nullptr) {
        Method guided{during, Algorithm::ch_potentials};
        guided.bounds = bound(period).terms;
        if (guided.bounds.empty()) guided.algorithm = Algorithm::bidirectional;
        return guided;
    }
    Method method{during, Algorithm::cch};
    method.hierarchy = own.shared();
    own.whole->attach_closures(method);
    own.whole->attach_columns(method);
    return method;
}

PeriodHierarchies::Held PeriodHierarchies::look_up(const Weighting& weighting, Need need) {
    if (const WeightedHierarchy* stored = profile_.stored_hierarchy_within(weighting)) return {stored};
    WeightKey key{profile_.name(), {&weighting, 1}};
    const std::scoped_lock lock{mutex_};
    auto known = std::ranges::find(asked_, key, [](const auto& entry) -> const WeightKey& { return entry.first; });
    if (known == asked_.end())
        known = asked_.emplace(known, key, obtain({key, {weighting}, need == Need::answer}, need));
    return {known->second ? &*known->second->whole : nullptr, known->second};
}

WeightCache::Shared PeriodHierarchies::obtain(WeightCache::Candidate candidate, Need need) {
    if (WeightCache::Shared found = cache_.find(profile_, candidate.key)) return found;
    // A search that only stands in for a missing hierarchy earns no guide of its own, but for the one that serves all.
    if (lacks_answer_ && need == Need::guide &&
        candidate.weightings.front().period != own_within(Period::always(costing_.roads())).period)
        return nullptr;
    // The request holds what it makes, even where the cache has no room. So it makes only as much as that could hold.
    if (is_bulk_ && need == Need::answer && customized_bytes_ <= cache_.statistics().budget) {
        customized_bytes_ += OwnHierarchy::expected_bytes(profile_, candidate.weightings);
        return cache_.customize_now(profile_, candidate);
    }
    if (cache_.await_earned(profile_, {&candidate, 1})) {
        if (WeightCache::Shared found = cache_.find(profile_, candidate.key)) return found;
    }
    missed_.push_back(std::move(candidate));
    return nullptr;
}

void PeriodHierarchies::finish(std::size_t work) {
    std::vector<WeightCache::Shared> used;
    for (const auto& [key, hierarchy] : asked_) {
        if (hierarchy) used.push_back(hierarchy);
    }
    missed_.empty() ? cache_.count_hits(used) : cache_.count_miss({missed_, used, work});
}

}  // namespace chemin

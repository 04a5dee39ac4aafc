#include "engine/method_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/bound_choice.hpp"
#include "routing/weights/bound_mix.hpp"
#include "support/refusal.hpp"

namespace chemin {

Method MethodChoice::choose(Algorithm wanted, double inflate, const Workload& workload) {
    if (costing_.varies()) return choose_in_time(wanted, workload);
    profile_.note_demand(costing_.metric());
    Method method{costing_, wanted == Algorithm::automatic ? quickest(workload) : wanted};
    if (const auto reason = objection(method.algorithm)) throw Refusal{Code::invalid_options, *reason};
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

Method MethodChoice::choose_in_time(Algorithm wanted, const Workload& workload) {
    const std::vector<Algorithm> able = comparable_algorithms();
    Method method{costing_, wanted == Algorithm::automatic ? able.back() : wanted};
    if (std::ranges::count(able, method.algorithm) == 0) {
        throw Refusal{Code::invalid_options,
                      fmt::format("Algorithm {} cannot follow this map's clock; use auto", name_of(wanted))};
    }
    if (method.algorithm == Algorithm::dijkstra) return method;
    if (!period_bounds_) period_bounds_.emplace(profile_, costing_, cache_);
    if (workload.is_bulk && workload.is_bulk()) period_bounds_->expect_bulk();
    method.bound_within = [&bounds = *period_bounds_](const Period& period) { return bounds.find(period); };
    method.slowdown = std::bind_front(&PeriodBounds::slowdown, &*period_bounds_);
    return method;
}

Algorithm MethodChoice::quickest(const Workload& workload) {
    const Metric metric = costing_.metric();
    if (costing_.is_plain() && profile_.stored_hierarchy(metric) != nullptr)
        return workload.suits_hub_labels && !objection(Algorithm::hub) ? Algorithm::hub : Algorithm::ch;
    if (profile_.customizes(metric)) {
        if (costing_.is_plain() || find_own_hierarchy() || (workload.is_bulk && workload.is_bulk()))
            return Algorithm::cch;
        customize_earned();
        if (own_hierarchy_) return Algorithm::cch;
    }
    if (has_metric_hierarchy()) return Algorithm::ch_potentials;
    return profile_.customizes(metric) ? Algorithm::alt : Algorithm::bidirectional;
}

bool MethodChoice::has_metric_hierarchy() const {
    const Metric metric = costing_.metric();
    return profile_.ready_hierarchy(metric) != nullptr || (costing_.base().is_changed && profile_.customizes(metric));
}

bool MethodChoice::find_own_hierarchy() {
    if (candidates_.empty()) {
        WeightingSet own{costing_.weighting()};
        candidates_.push_back({{profile_.name(), own}, std::move(own)});
    }
    if (!own_hierarchy_) own_hierarchy_ = cache_.find(profile_, candidates_.front().key);
    return own_hierarchy_ != nullptr;
}

void MethodChoice::customize_earned() {
    candidates_.erase(candidates_.begin() + 1, candidates_.end());
    for (WeightingSet& coarser : coarser_weightings(costing_)) {
        WeightKey key{profile_.name(), coarser};
        if (key != candidates_.front().key && !cache_.find(profile_, key))
            candidates_.push_back({std::move(key), std::move(coarser), true});
    }
    if (cache_.await_earned(profile_, candidates_)) is_customized_here_ = find_own_hierarchy();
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
    method.column = [chosen, &network = profile_.network()](std::size_t quantity) -> const QuantityColumn& {
        return chosen->column(network, quantity);
    };
    if (method.algorithm == Algorithm::hub) method.hub_labels = &*stored_index().hub_labels;
}

std::optional<std::string> MethodChoice::objection(Algorithm algorithm) const {
    const Metric metric = costing_.metric();
    const auto lacking = [&](std::string_view what, std::string_view flags = {}) {
        return fmt::format("The map has no {} for metric {}; {}", what, name_of(metric),
                           stored_index().wanted ? fmt::format("run 'chemin preprocess{}'", flags)
                                                 : fmt::format("import it with --metric {}", name_of(metric)));
    };
    const bool is_stored = algorithm == Algorithm::ch || algorithm == Algorithm::hub;
    if (is_stored && !costing_.is_plain()) {
        return fmt::format("Algorithm {} cannot follow this request's prices, exclusions, factors or size; use auto",
                           name_of(algorithm));
    }
    if (is_stored && costing_.base().is_changed) {
        return fmt::format(
            "Algorithm {} serves only the stored weights, which traffic or standing prices have changed; use auto or "
            "cch",
            name_of(algorithm));
    }
    if (algorithm == Algorithm::cch && !profile_.network().stored.dissection)
        return "The map has no nested cells for algorithm cch; run 'chemin preprocess'";
    if (algorithm == Algorithm::hub && !stored_index().hub_labels) return lacking("hub labels", " --algorithm hub");
    if (is_stored && profile_.stored_hierarchy(metric) == nullptr) return lacking("hierarchy");
    if (algorithm == Algorithm::ch_potentials && !has_metric_hierarchy()) return lacking("hierarchy");
    if (algorithm == Algorithm::alt && !profile_.customizes(metric)) return lacking("landmarks");
    return std::nullopt;
}

std::vector<Algorithm> MethodChoice::comparable_algorithms() {
    if (costing_.varies() && !profile_.customizes(costing_.metric())) return {Algorithm::dijkstra};
    if (costing_.varies()) return {Algorithm::dijkstra, Algorithm::ch_potentials};
    std::vector<Algorithm> algorithms;
    for (std::size_t i = 1; i < kAlgorithmNames.size(); ++i) {
        const auto algorithm = static_cast<Algorithm>(i);
        const bool is_outdone =
            algorithm == Algorithm::bellman_ford || (algorithm == Algorithm::ch_potentials && costing_.is_plain());
        if (is_outdone || objection(algorithm)) continue;
        // A hierarchy is not worth making just to be timed.
        if (algorithm != Algorithm::cch || costing_.is_plain() || find_own_hierarchy()) algorithms.push_back(algorithm);
    }
    return algorithms;
}

std::string_view MethodChoice::why_not_comparable(Algorithm algorithm) const {
    constexpr std::string_view kNotBuilt = "Its index has not been built for this map.";
    if (costing_.varies()) {
        return algorithm == Algorithm::ch_potentials ? kNotBuilt
                                                     : "It cannot follow speeds and rules that change with the time.";
    }
    if (algorithm == Algorithm::hub && !stored_index().hub_labels) return kNotBuilt;
    if (algorithm == Algorithm::ch || algorithm == Algorithm::hub) {
        if (!costing_.is_plain())
            return "Its index is fixed, so it cannot take this trip's own prices, preferences, vehicle or roads to "
                   "avoid.";
        if (costing_.base().is_changed)
            return "Its index is fixed, and traffic or prices have changed since it was built.";
    }
    if (objection(algorithm)) return kNotBuilt;
    return algorithm == Algorithm::cch
               ? "It has not been fitted to this trip's own options, which happens once they are asked for often."
               : "It is only needed for a trip with its own prices, preferences, vehicle or roads to avoid.";
}

void MethodChoice::finish(std::size_t work) {
    if (period_bounds_) period_bounds_->finish(work);
    if (candidates_.empty()) return;
    if (own_hierarchy_) return cache_.count_use(candidates_.front().key, !is_customized_here_);
    cache_.count_miss({candidates_, used_bounds_, work});
}

}  // namespace chemin

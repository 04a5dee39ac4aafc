#include "engine/method/bound_choice.hpp"

#include <algorithm>

#include "engine/method/tuning.hpp"
#include "routing/weights/bound_mix.hpp"

namespace chemin {
namespace {

using SharedOwnHierarchy = std::shared_ptr<const OwnHierarchy>;

struct LaneMix {
    SharedOwnHierarchy owner;
    BoundMix mix;
};

/// Of the cached hierarchies with lanes, the one whose bound is usually the highest.
LaneMix best_lanes(const Costing& costing, std::span<const SharedOwnHierarchy> cached) {
    LaneMix best;
    std::vector<BoundSource> sources;
    for (const SharedOwnHierarchy& own : cached) {
        if (!own->bounds || !costing.weighting().scale || own->weightings.front().metric != costing.metric()) continue;
        sources.clear();
        for (const Weighting& lane : own->weightings) sources.push_back({lane, own->usual_distances[sources.size()]});
        if (BoundMix mix = mix_bounds(costing, sources); mix.usual_bound > best.mix.usual_bound)
            best = {own, std::move(mix)};
    }
    return best;
}

}  // namespace

bool has_lanes_for(const Costing& costing, std::span<const SharedOwnHierarchy> cached) {
    return best_lanes(costing, cached).owner != nullptr;
}

std::vector<SharedOwnHierarchy> choose_bounds(const LiveProfile& profile, std::span<const SharedOwnHierarchy> cached,
                                              Method& method) {
    const Costing& costing = method.costing;
    std::vector<BoundSource> sources;
    std::vector<std::pair<const WeightedHierarchy*, SharedOwnHierarchy>> wholes;
    sources.reserve(kMetrics.size() + cached.size());
    wholes.reserve(sources.capacity());
    const auto add = [&](const Weighting& weighting, const WeightedHierarchy& whole, SharedOwnHierarchy owner) {
        sources.push_back({weighting, whole.usual_distance()});
        wholes.emplace_back(&whole, std::move(owner));
    };
    for (const Metric metric : kMetrics) {
        if (const WeightedHierarchy* ready = profile.ready_hierarchy(metric)) add(Weighting::plain(metric), *ready, {});
    }
    for (const SharedOwnHierarchy& own : cached) {
        if (own->whole && !own->weightings.front().period) add(own->weightings.front(), *own->whole, own);
    }

    std::vector<SharedOwnHierarchy> used;
    const auto bound_of = [&](const BoundTerm& term) -> HierarchyBound {
        const auto& [whole, owner] = wholes[term.source];
        if (owner) used.push_back(owner);
        return {{owner, &whole->hierarchy()}, term.factor, term.share};
    };
    const BoundMix mix = mix_bounds(costing, sources);
    const LaneMix lanes = best_lanes(costing, cached);
    if (lanes.owner && lanes.mix.usual_bound >= kTuning.least_bound_for_lanes * mix.usual_bound) {
        method.mixed_bound = {{lanes.owner, &*lanes.owner->bounds}, {}};
        for (const BoundTerm& term : lanes.mix.terms)
            method.mixed_bound->mix.of[term.source] = static_cast<float>(term.factor);
        used.push_back(lanes.owner);
    } else {
        std::ranges::transform(mix.terms, std::back_inserter(method.bounds), bound_of);
    }
    if (!mix.tight) return used;

    method.tight_bound = bound_of(*mix.tight);
    if (sources[mix.tight->source].weighting.closes_roads() || profile.has_closures())
        wholes[mix.tight->source].first->attach_closures(method);
    return used;
}

}  // namespace chemin

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/method/period_hierarchies.hpp"
#include "engine/method/plan.hpp"

namespace chemin {

/// Gathers the facts for one request's `plan`, and then the indexes that it names. All arguments must outlive it and
/// its methods.
class MethodChoice {
public:
    MethodChoice(const LiveProfile& profile, const Costing& costing, WeightCache& cache)
        : profile_{profile}, costing_{costing}, cache_{cache} {}

    /// The cache is asked only if that matters for `wanted`.
    Situation situation(Algorithm wanted = Algorithm::automatic);

    /// Throws `Refusal` if the algorithm cannot serve the request.
    Method choose(Algorithm wanted, double inflate = 1, Work work = {});

    /// Tells the cache that the request has been answered, and how many vertices its searches of the graph settled.
    void finish(std::size_t work);

private:
    /// A bound with lanes can spare a small table its own hierarchy. One that lacks it counts towards earning it.
    SearchPlan plan_with_lanes(Algorithm wanted, Work work);
    /// Whether the cache has a hierarchy of the request's own weights.
    bool find_own_hierarchy();
    /// Has the cache make one of those, or of coarser weights, if one has been earned. True if it now has the former.
    bool customize_earned();

    void attach_hierarchy(Method& method);

    const LiveProfile& profile_;
    const Costing& costing_;
    WeightCache& cache_;

    /// The request's own weights once the cache has been asked for them. After a miss, also the coarser ones.
    std::vector<WeightCache::Candidate> candidates_;
    WeightCache::Shared own_hierarchy_;
    bool is_customized_here_ = false;
    bool misses_lanes_ = false;
    std::vector<WeightCache::Shared> used_bounds_;
    std::optional<PeriodHierarchies> periods_;
};

}  // namespace chemin

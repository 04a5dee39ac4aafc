#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/period_bounds.hpp"

namespace chemin {

/// What a request has to search.
struct Workload {
    /// Whether so much that a hierarchy pays for itself at once. It is asked only if none is at hand.
    std::function<bool()> is_bulk{};
    /// Whether it needs only costs, and of so few pairs for each place that hub labels beat a hierarchy.
    bool suits_hub_labels = false;
};

/// Chooses how one request is searched, and gathers the indexes for that. All arguments must outlive it and its
/// methods.
class MethodChoice {
public:
    MethodChoice(const LiveProfile& profile, const Costing& costing, WeightCache& cache)
        : profile_{profile}, costing_{costing}, cache_{cache} {}

    /// The quickest algorithm if `wanted` is `automatic`. Throws `Refusal` if the algorithm cannot serve the request.
    Method choose(Algorithm wanted, double inflate = 1, const Workload& workload = {});

    /// Those that can serve the request and are worth timing, from the slowest to the quickest.
    std::vector<Algorithm> comparable_algorithms();
    /// Why an algorithm is not among those, in words for the user of a map.
    std::string_view why_not_comparable(Algorithm algorithm) const;

    /// Tells the cache that the request has been answered, and how many vertices its searches of the graph settled.
    void finish(std::size_t work);

private:
    const MetricIndex& stored_index() const {
        const Network& stored = profile_.network().stored;
        return stored.metrics[stored.metric_slot(costing_.metric())];
    }

    /// Why `algorithm` cannot serve the request, if it cannot.
    std::optional<std::string> objection(Algorithm algorithm) const;
    Algorithm quickest(const Workload& workload);
    Method choose_in_time(Algorithm wanted, const Workload& workload);

    /// Whether the profile has, or will customize on first use, the hierarchy of the request's metric.
    bool has_metric_hierarchy() const;

    /// Whether the cache has a hierarchy of the request's own weights.
    bool find_own_hierarchy();
    /// Has the cache make one of those, or of coarser weights, if one has been earned.
    void customize_earned();

    void attach_hierarchy(Method& method);

    const LiveProfile& profile_;
    const Costing& costing_;
    WeightCache& cache_;

    /// The request's own weights once the cache has been asked for them. After a miss, also the coarser ones.
    std::vector<WeightCache::Candidate> candidates_;
    WeightCache::Shared own_hierarchy_;
    bool is_customized_here_ = false;
    std::vector<WeightCache::Shared> used_bounds_;
    std::optional<PeriodBounds> period_bounds_;
};

}  // namespace chemin

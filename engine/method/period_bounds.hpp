#pragma once

#include <mutex>

#include "engine/method/weight_cache.hpp"

namespace chemin {

/// Gets one request in time the hierarchies of its least weights within periods. Threads may share it.
class PeriodBounds {
public:
    /// The arguments must outlive it. The profile must customize the costing's metric.
    PeriodBounds(const LiveProfile& profile, const Costing& costing, WeightCache& cache)
        : profile_{profile}, costing_{costing}, cache_{cache} {}

    /// For a request with so much to search that each hierarchy pays for itself at once. Makes those that it starts
    /// with.
    void expect_bulk();

    /// Null if the cache has none, and the period has not earned one yet.
    std::shared_ptr<const Hierarchy> find(const Period& period);

    /// `find` must have given a hierarchy for `other`.
    Slowdown slowdown(const Period& first, const Period& other) {
        return look_up(other)->slowdown_from(profile_.network(), first);
    }

    /// As `MethodChoice::finish`.
    void finish(std::size_t work);

private:
    WeightCache::Shared look_up(const Period& period);
    WeightCache::Shared obtain(const Period& period);

    const LiveProfile& profile_;
    const Costing& costing_;
    WeightCache& cache_;
    bool is_bulk_ = false;
    std::mutex mutex_;
    std::vector<std::pair<Period, WeightCache::Shared>> asked_;
    std::vector<WeightCache::Candidate> missed_;
};

}  // namespace chemin

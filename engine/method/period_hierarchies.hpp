#pragma once

#include <atomic>
#include <mutex>

#include "engine/method/weight_cache.hpp"
#include "routing/clock/period_indexes.hpp"

namespace chemin {

/// Gets one request in time its indexes from the cache.
class PeriodHierarchies final : public PeriodIndexes {
public:
    /// The arguments must outlive it. The profile must customize the costing's metric.
    PeriodHierarchies(const LiveProfile& profile, const Costing& costing, WeightCache& cache)
        : profile_{profile}, costing_{costing}, cache_{cache} {}

    /// For a request with so much to search that a hierarchy pays for itself at once. Other requests have to earn
    /// theirs.
    void expect_bulk() { is_bulk_ = true; }

    std::shared_ptr<const Hierarchy> hierarchy(const Period& period) override;
    PeriodBound bound(const Period& period) override;
    Method method(const Costing& during) override;
    const CellTree& cells() override { return profile_.cells(); }

    /// As `MethodChoice::finish`.
    void finish(std::size_t work);

private:
    /// How much a missing hierarchy is wanted.
    enum class Need : std::uint8_t {
        answer,  ///< It would spare the search of the graph.
        guide    ///< It would only guide that, and others can.
    };

    struct Held {
        const WeightedHierarchy* whole = nullptr;
        WeightCache::Shared owner{};

        std::shared_ptr<const Hierarchy> shared() const {
            return {owner, whole != nullptr ? &whole->hierarchy() : nullptr};
        }
    };

    Weighting own_within(const Period& period) const;
    /// Weights that many requests share: those of a metric, with no option but the time.
    Weighting usual_within(Metric metric, const Period& period) const;
    Held look_up(const Weighting& weighting, Need need);
    WeightCache::Shared obtain(WeightCache::Candidate candidate, Need need);

    const LiveProfile& profile_;
    const Costing& costing_;
    WeightCache& cache_;
    bool is_bulk_ = false;
    std::atomic<bool> lacks_answer_ = false;

    std::mutex mutex_;
    std::vector<std::pair<WeightKey, WeightCache::Shared>> asked_;
    std::vector<WeightCache::Candidate> missed_;
    std::size_t customized_bytes_ = 0;
};

}  // namespace chemin

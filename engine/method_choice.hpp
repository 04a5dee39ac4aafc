#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/weight_cache.hpp"

namespace chemin {

/// Chooses how one request is searched, and gathers the indexes for that. All arguments must outlive it and its
/// methods.
class MethodChoice {
public:
    MethodChoice(const LiveProfile& profile, const Costing& costing, WeightCache& cache)
        : profile_{profile}, costing_{costing}, cache_{cache} {}
    /// Tells the cache of the request, unless an exception has ended it.
    ~MethodChoice();
    MethodChoice(const MethodChoice&) = delete;
    MethodChoice& operator=(const MethodChoice&) = delete;

    /// The quickest algorithm if `wanted` is `automatic`. With `is_bulk`, the request has so many searches that a
    /// hierarchy pays even if it cannot be kept. Throws `Refusal` if the algorithm cannot serve the request.
    Method choose(Algorithm wanted, double inflate = 1, bool is_bulk = false);

    /// Those that can serve the request and are worth timing, from the slowest to the quickest.
    std::vector<Algorithm> comparable_algorithms();

private:
    /// Why `algorithm` cannot serve the request, if it cannot.
    std::optional<std::string> objection(Algorithm algorithm) const;
    Algorithm quickest(bool is_bulk);
    /// Whether the profile has, or will customize on first use, the hierarchy that `ch-potentials` takes its bounds
    /// from.
    bool has_bounds() const;
    /// Looks for a hierarchy without the excluded roads. With `even_if_uncached`, makes one even if the cache has no
    /// room.
    bool find_exclusion_hierarchy(bool even_if_uncached);
    void attach_hierarchy(Method& method);

    const LiveProfile& profile_;
    const Costing& costing_;
    WeightCache& cache_;
    std::optional<WeightCache::Key> cache_key_;  ///< Set once the cache has been asked.
    std::shared_ptr<const WeightedHierarchy> exclusion_hierarchy_;
};

}  // namespace chemin

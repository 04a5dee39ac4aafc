#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "routing/weights/costing.hpp"

// Lower bounds on a request's distances, from indexes of other weights.
//
// If some multiples of other weights sum to no more than the request's weight on every road, then the same multiples of
// their distances sum to no more than its distance. The best multiples are the solution of a small linear program.
namespace chemin {

/// Weights whose distances an index can give.
struct BoundSource {
    const Weighting& weighting;
    double usual_distance;  ///< Between the same places for all sources. It tells which bound is the higher.
};

/// One source's distance, times a factor.
struct BoundTerm {
    std::size_t source;
    double factor;
    double share = 1;  ///< About how much of the whole bound it makes up. The shares sum to 1.
};

struct BoundMix {
    static constexpr std::size_t kMaxTerms = 4;

    /// Their sum never exceeds the request's cost between any two vertices. There may be none.
    std::vector<BoundTerm> terms;
    /// A term that is a bound by itself, and exact on ordinary roads. Its best path is often the request's.
    std::optional<BoundTerm> tight;
    double usual_bound = 0;  ///< Of the terms together, between the places of `BoundSource::usual_distance`.
};

BoundMix mix_bounds(const Costing& costing, std::span<const BoundSource> sources);

/// The same from those of the network's own metrics for which `has_index(metric)`. A term's source is its `Metric`.
std::vector<BoundTerm> metric_bounds(const Costing& costing, const std::function<bool(Metric)>& has_index);

}  // namespace chemin

#pragma once

#include "graph/weights.hpp"
#include "preprocess/hierarchy/strips.hpp"

namespace chemin {

/// Gives shortcuts the least weight of their arc and their lower triangles, and notes which that was. It writes to no
/// other shortcuts than those of its range, so threads on different subtrees need no lock.
class StripWeigher {
public:
    /// `weights` must outlive it.
    explicit StripWeigher(const StoredWeights& weights) : weights_{weights} {}

    /// `upper_ends` and `shortcuts` start at the first of all shortcuts, and `halves` at the first of the range. All
    /// lower ranks must have their weights, and `Strip::kLanes` more shortcuts than there are must be readable.
    void weigh(const StripRange& range, const Rank* upper_ends, Shortcut* shortcuts, Halves* halves);

    struct WeighedArc {
        VertexId head;
        Weight weight = 0;
    };

private:
    const StoredWeights& weights_;
    std::vector<WeighedArc> arcs_;
};

}  // namespace chemin

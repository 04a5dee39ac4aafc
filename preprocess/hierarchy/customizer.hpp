#pragma once

#include "preprocess/hierarchy/cch_topology.hpp"
#include "preprocess/hierarchy/strip_weigher.hpp"

namespace chemin {

/// Weighs the shortcuts of a topology on one thread.
class Customizer {
public:
    /// `shortcuts` and `halves` lie in an `AlignedBuffer`, with a place for each shortcut. All arguments must outlive
    /// it.
    Customizer(const CchTopology& topology, const StoredWeights& weights, std::span<Shortcut> shortcuts,
               std::span<Halves> halves)
        : topology_{topology}, weigher_{weights}, shortcuts_{shortcuts}, halves_{halves} {}

    /// From `first` up to, but not including, `last`. All lower ranks of their subtrees must have their weights.
    void weigh(Rank first, Rank last) {
        topology_.for_each_range(first, last, scratch_, [&](const StripRange& range) {
            weigher_.weigh(range, topology_.upper_ends.begin(), shortcuts_.data(),
                           halves_.data() + range.first_shortcut);
        });
    }
    void weigh(Rank rank) { weigh(rank, Rank{rank.value + 1}); }

private:
    const CchTopology& topology_;
    StripWeigher weigher_;
    std::span<Shortcut> shortcuts_;
    std::span<Halves> halves_;
    StripTable scratch_;
};

}  // namespace chemin

#pragma once

#include "preprocess/hierarchy/list_weigher.hpp"

namespace chemin {

/// Weighs the shortcuts of a topology, rank by rank. It writes to no other rank's lists, so threads on different
/// subtrees need no lock.
class Customizer {
public:
    /// `shortcuts` and `halves` have a place for each shortcut. All arguments must outlive it.
    Customizer(const CchTopology& topology, const StoredWeights& weights, std::span<Shortcut> shortcuts,
               std::span<Halves> halves)
        : topology_{topology},
          first_{topology.shape.shortcuts.first.plain()},
          store_{&weights, topology.upward_arcs.items.end(), topology.upper_ends.begin(), shortcuts.data(),
                 halves.data()} {}

    /// All lower ranks of its subtree must have their weights.
    void weigh(Rank rank) {
        weigh<Direction::forward>(rank);
        weigh<Direction::backward>(rank);
    }

private:
    struct Store {
        const StoredWeights* weights;
        const CchTopology::UpwardArc* arcs_end;
        const Rank* upper_ends;
        Shortcut* shortcuts;
        Halves* halves;

        [[gnu::always_inline]] Cost weight_of(const CchTopology::UpwardArc& arc) const {
            // Vertices are not numbered by rank, so their weights would miss the cache.
            weights->of_vertex.prefetch_frame(std::min(&arc + 16, arcs_end - 1)->tail);
            return arc.weight_under(*weights);
        }
        Weight weight_of(std::size_t shortcut) const { return shortcuts[shortcut].weight; }
        void store(std::size_t shortcut, Weight weight, Halves own_halves) const {
            shortcuts[shortcut] = {upper_ends[shortcut], weight};
            halves[shortcut] = own_halves;
        }
    };

    template <Direction D>
    void weigh(Rank rank) {
        const std::size_t list = Hierarchy::list_of(rank, D);
        weigher_.weigh<D>({first_[list], first_[list + 1], topology_.upward_arcs[list], topology_.lower_triangles[list],
                           topology_.upper_depths.begin()},
                          store_);
    }

    const CchTopology& topology_;
    Array<std::uint32_t> first_;
    Store store_;
    ListWeigher weigher_;
};

}  // namespace chemin

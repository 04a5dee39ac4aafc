#pragma once

#include "preprocess/contraction/overlay.hpp"
#include "support/min_heap.hpp"

namespace chemin {

/// Finds which bridges must replace a vertex, by looking for other paths, the witnesses, that are as short.
///
/// Vertices are contracted many at a time, so a witness may itself pass one that is about to go. That is safe if it is
/// strictly shorter, for then the bridge lies on no shortest path. So a key is twice the distance, plus one for a path
/// through a vertex that is `going`.
class WitnessSearch {
public:
    WitnessSearch(const Overlay& overlay, const IdVector<VertexId, std::uint8_t>& going)
        : overlay_{overlay}, going_{going}, labels_(overlay.size()) {}

    /// Appends the bridges that `vertex` needs.
    void find_bridges(VertexId vertex, std::vector<NewBridge>& bridges);

private:
    using Key = std::uint32_t;

    struct Label {
        Key key = 0;
        std::uint32_t stamp = 0;  ///< `stamp_` if reached, one more for a target that has no witness yet.
    };

    struct Entry {
        Key key;
        VertexId vertex;
    };

    struct Target {
        VertexId vertex;
        Cost last_step;  ///< The least that a witness pays for its last bridge.
    };

    void search(VertexId source, VertexId avoided);
    Cost useful_radius() const;
    bool lacks_witness(VertexId target) const { return labels_[target].stamp == stamp_ + 1; }

    const Overlay& overlay_;
    const IdVector<VertexId, std::uint8_t>& going_;
    IdVector<VertexId, Label> labels_;
    MinHeap<Entry> queue_;
    std::vector<Target> targets_;
    std::uint32_t stamp_ = 0;
};

}  // namespace chemin

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/hierarchy.hpp"

namespace chemin {

/// One number for each of the sources that are swept together.
struct alignas(64) Lanes {
    static constexpr std::size_t kCount = 32;
    std::array<std::uint32_t, kCount> of;
};

/// A part of a hierarchy, copied into the order in which a sweep reads it. Upper vertices come before lower ones.
struct SweepPlan {
    /// One vertex. Its arcs run from the `arcs_end` of the step before to its own.
    struct Step {
        std::uint32_t slot;
        std::uint32_t arcs_end;
    };
    struct Arc {
        std::uint32_t upper_slot;
        Weight weight;
    };

    std::vector<Step> steps{{0, 0}};  ///< The first only marks where the arcs start.
    std::vector<Arc> arcs;
    std::vector<std::vector<std::uint32_t>> amounts;  ///< For each carried quantity, what each arc uses.
    bool ends_with_bits = false;  ///< The last quantity is a set of bits, which are joined and not added.

    std::span<const Arc> arcs_of(std::size_t step) const {
        return {arcs.data() + steps[step - 1].arcs_end, arcs.data() + steps[step].arcs_end};
    }

    /// Empties the plan, and keeps its memory.
    void reset(std::size_t carried_count) {
        steps.resize(1);
        arcs.clear();
        amounts.resize(carried_count);
        for (std::vector<std::uint32_t>& of_arc : amounts) of_arc.clear();
    }
};

/// For each slot, the costs and then each carried quantity. A slot holds nothing until it is `reached`.
struct SweepLabels {
    std::size_t width = 1;  ///< How many `Lanes` each slot has.
    AlignedBuffer<Lanes> lanes{0};
    std::vector<std::uint8_t> reached;

    Lanes* at(std::uint32_t slot) { return &lanes.items[slot * width]; }
    Lanes* reach(std::uint32_t slot) {
        if (reached[slot] == 0) {
            at(slot)->of.fill(Hierarchy::kMaxDistance);
            reached[slot] = 1;
        }
        return at(slot);
    }
};

/// Pushes the labels of the reached slots up the arcs.
void sweep_up(const SweepPlan& plan, SweepLabels& labels);
/// Pulls labels down the arcs into every slot of the plan.
void sweep_down(const SweepPlan& plan, SweepLabels& labels);

}  // namespace chemin

#pragma once

#include "routing/table/lane_memory.hpp"

// The vector loops of tables in time.
namespace chemin {

/// The distances from some seeds in a hierarchy. They are worked out from the top down, for the vertices asked for.
struct LaneDistances {
    /// The lanes in which a vertex is reached within the limit, and those in which it is reached later.
    struct Sides {
        LaneSet early = 0;
        LaneSet late = 0;
        bool is_known = false;
    };

    LaneMemory& labels;  ///< By rank.
    const Hierarchy* hierarchy = nullptr;
    Direction direction = Direction::forward;
    std::vector<const std::uint32_t*> columns{};  ///< For each value after the cost. Null if all amounts are 0.
    bool ends_with_conditions = false;            ///< Those are joined, not added.
    Weight limit = 0;
    std::vector<std::uint64_t> seeded{};  ///< A bit for each rank. `climb` clears them.
    std::vector<Sides> sides{};           ///< By slot.
};

/// Pushes the labels of the seeded ranks up the hierarchy.
void climb(LaneDistances& distances);
/// After that, gives a rank its final label and its sides. Returns its slot.
std::uint32_t descend_to(LaneDistances& distances, Rank rank);

/// The same for a vertex, which may have them already.
inline std::uint32_t descend_to(LaneDistances& distances, VertexId vertex) {
    const Rank rank = distances.hierarchy->rank_of[vertex];
    const std::uint32_t slot = distances.labels.slot_of(rank.value);
    return slot != LaneMemory::kNoSlot && distances.sides[slot].is_known ? slot : descend_to(distances, rank);
}

[[gnu::always_inline]] inline void prefetch_descent(const LaneDistances& distances, VertexId vertex) {
    const Hierarchy& hierarchy = *distances.hierarchy;
    hierarchy.shortcuts.prefetch(Hierarchy::list_of(hierarchy.rank_of[vertex], opposite(distances.direction)));
}

class LaneSearch;

/// The label of a vertex's start, from those of its predecessors' ends.
void enter_lanes(LaneSearch& search, VertexId vertex, Lanes* entry);
/// Labels the queued vertices anew, until none with a lower key than this is left.
void relax_lanes(LaneSearch& search, Weight key);

}  // namespace chemin

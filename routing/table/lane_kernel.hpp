#pragma once

#include "routing/table/lane_memory.hpp"

// The vector loops of tables in time.
namespace chemin {

/// The lanes whose value is at most `limit`, which must be below 2³² − 1.
LaneSet lanes_within(const Lanes& values, Weight limit);
/// In those of `lanes` where `from` and the amounts cost less than `to`, it becomes that.
void improve_lanes(Lanes* to, const Lanes* from, std::span<const std::uint32_t> amounts, bool ends_with_conditions,
                   LaneSet lanes);

/// The lanes in which a vertex is reached within the limit, and those in which it is reached later.
struct LaneSides {
    LaneSet early = 0;
    LaneSet late = 0;
};

/// For each of some consecutive labels.
void sort_into_sides(std::span<const Lanes> labels, std::size_t index_of_time, Weight limit,
                     std::span<LaneSides> sides);

class LaneSearch;

/// The label of a vertex's start, from those of its predecessors' ends.
void enter_lanes(LaneSearch& search, VertexId vertex, Lanes* entry);
/// Labels the queued vertices anew, until none with a lower key than this is left.
void relax_lanes(LaneSearch& search, Weight key);

}  // namespace chemin

#pragma once

#include <array>
#include <span>
#include <vector>

#include "graph/hierarchy.hpp"

// What shortcuts are weighed from, laid out for vector instructions.
namespace chemin {

/// A lower triangle of a shortcut u-w is a path u-v-w through a vertex v that ranks below both. This is the group of
/// those with the same u and v, where w ranks above u: `shared` joins u and v, and each of the `count` shortcuts that
/// start at `onward` joins v to one w.
struct TriangleGroup {
    ShortcutId shared;
    std::uint16_t gap = 0;  ///< How far `onward` is from `shared`. It is small, since v's two lists are adjacent.
    std::uint16_t count = 0;

    ShortcutId onward(Direction direction) const {
        return ShortcutId{direction == Direction::forward ? shared.value - gap : shared.value + gap};
    }
};

/// Up to eight consecutive shortcuts of one list, each in a lane.
struct Strip {
    static constexpr std::size_t kLanes = 8;
    using LaneSet = std::uint8_t;

    /// The part of a `TriangleGroup` that falls on one strip. Its onward shortcuts go to the lanes in order.
    struct Triangles {
        ShortcutId shared;
        std::int32_t gap_and_lanes = 0;  ///< The lanes are its low byte.

        static Triangles of(ShortcutId shared, std::uint32_t onward, LaneSet lanes) {
            return {shared, static_cast<std::int32_t>((onward - shared.value) << kLanes | lanes)};
        }
        std::uint32_t onward() const { return shared.value + (gap_and_lanes >> kLanes); }
        LaneSet lanes() const { return static_cast<LaneSet>(gap_and_lanes); }
    };

    std::uint32_t group_count = 0;  ///< Of its `Triangles`.
    LaneSet arcs = 0;               ///< Those that are also arcs of the graph.
    std::uint8_t size = 0;
    Direction direction = Direction::forward;
};

/// Consecutive strips, with their arcs and triangles in the same order.
struct StripRange {
    std::span<const Strip> strips;
    std::span<const Link> arcs;
    std::span<const Strip::Triangles> triangles;
    std::size_t first_shortcut = 0;
    std::size_t last_shortcut = 0;  ///< One past the last.
};

/// One list of shortcuts, as it is found.
struct ShortcutList {
    std::size_t first = 0;
    std::size_t last = 0;
    std::vector<std::pair<Rank, Link>> arcs;  ///< With their upper ends, in that order.
    std::vector<TriangleGroup> groups;
};

/// The strips of consecutive ranks.
class StripTable {
public:
    /// Empties it, for ranks whose shortcuts start here.
    void restart(std::size_t first_shortcut);
    void reserve(std::size_t ranks, std::size_t arcs, std::size_t shortcuts);
    /// Cuts the lists of the next rank into strips. The arrays are those of `CchTopology`, at least up to that rank.
    void add(const BothWays<ShortcutList>& lists, const Rank* upper_ends, const std::uint16_t* upper_depths);
    /// Gives the next rank no strips.
    void skip(const BothWays<ShortcutList>& lists) { end_rank(lists); }

    std::size_t size() const { return starts_.size() - 1; }
    /// Of the ranks that were added from the `first` up to, but not including, the `last`. None may have been skipped.
    StripRange range(std::size_t first, std::size_t last) const;

private:
    struct Start {
        std::uint32_t strip = 0;
        std::uint32_t arc = 0;
        std::uint32_t triangles = 0;
        std::uint32_t shortcut = 0;
    };

    void cut(const ShortcutList& list, Direction direction, const Rank* upper_ends, const std::uint16_t* upper_depths);
    void end_rank(const BothWays<ShortcutList>& lists);

    std::vector<Start> starts_{Start{}};
    std::vector<Strip> strips_;
    std::vector<Link> arcs_;
    std::vector<Strip::Triangles> triangles_;

    // Of the list that is being cut.
    std::vector<std::uint16_t> place_of_depth_;
    std::vector<Strip::LaneSet> lanes_;  ///< For each strip and group.
    std::vector<std::uint32_t> onward_;  ///< For each group, its first shortcut that no strip has taken.
};

/// For each set of lanes and each lane, how many of the set come before that lane. The last entry counts them all.
inline constexpr auto kLanesBefore = [] {
    std::array<std::array<std::uint8_t, Strip::kLanes + 1>, 1 << Strip::kLanes> counts{};
    for (std::size_t set = 0; set < counts.size(); ++set) {
        for (std::size_t lane = 0; lane < Strip::kLanes; ++lane)
            counts[set][lane + 1] = static_cast<std::uint8_t>(counts[set][lane] + (set >> lane) % 2);
    }
    return counts;
}();

}  // namespace chemin

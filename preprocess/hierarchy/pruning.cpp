#include "preprocess/hierarchy/pruning.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

namespace chemin {
namespace {

using KeepFlags = IdVector<ShortcutId, std::uint8_t>;

std::uint8_t is_shortest(Weight weight, Weight distance) {
    return weight == distance && distance < Hierarchy::kMaxDistance ? 1 : 0;
}

/// Marks the shortcuts of one subtree that are shortest paths, by computing true distances from the top down.
///
/// The bag of a rank is those of its ancestors that have a shortcut into or out of its subtree, as in a tree
/// decomposition. Every path out of the subtree passes through the bag, so only distances within bags are needed.
/// Ancestors differ in depth, so one matrix indexed by depth holds them.
class SubtreePruner {
public:
    SubtreePruner(const CchTopology& topology, const Hierarchy& hierarchy, const HierarchyPart& part,
                  KeepFlags& is_kept)
        : topology_{topology}, hierarchy_{hierarchy}, part_{part}, is_kept_{is_kept} {}

    /// The subtree has the ranks from `first` up to, but not including, `last`.
    void mark(Rank first, Rank last) {
        collect_bags(first, last);
        const Rank root{last.value - 1};
        std::vector<Rank> ancestors(topology_.depths[root]);
        for (Rank rank = hierarchy_.parents[root]; rank.valid(); rank = hierarchy_.parents[rank])
            ancestors[topology_.depths[rank]] = rank;
        for (const Depth from : bags_[root.value - first.value]) {
            for (const Depth to : bags_[root.value - first.value])
                distance(from, to) = hierarchy_.core_distance(ancestors[from], ancestors[to]);
        }
        for (std::size_t rank = last.value; rank-- > first.value;) {
            mark<Direction::forward>(Rank{rank}, bags_[rank - first.value]);
            mark<Direction::backward>(Rank{rank}, bags_[rank - first.value]);
        }
    }

private:
    using Depth = std::uint16_t;
    struct Step {
        Depth upper;
        Weight weight;
    };

    Weight& distance(Depth from, Depth to) { return distances_[from * matrix_size_ + to]; }

    void collect_bags(Rank first, Rank last) {
        bags_.resize(std::max<std::size_t>(bags_.size(), last.value - first.value));
        for (std::size_t i = 0; i < last.value - first.value; ++i) bags_[i].clear();
        matrix_size_ = 0;
        for (const Rank rank : IdRange<Rank>{first.value, last.value}) {
            std::vector<Depth>& bag = bags_[rank.value - first.value];
            for (const Direction direction : kDirections) {
                for (const Shortcut shortcut : part_.upward_shortcuts(rank, direction))
                    bag.push_back(topology_.depths[shortcut.upper]);
            }
            listed_by_[topology_.depths[rank]] = rank;
            std::erase_if(bag, [&](Depth depth) { return std::exchange(listed_by_[depth], rank) == rank; });
            matrix_size_ = std::max<std::size_t>(matrix_size_, topology_.depths[rank] + 1);
            if (const Rank parent = hierarchy_.parents[rank]; parent < last) {
                std::vector<Depth>& above = bags_[parent.value - first.value];
                above.insert(above.end(), bag.begin(), bag.end());
            }
        }
        distances_.resize(std::max(distances_.size(), matrix_size_ * matrix_size_));
    }

    /// Computes the distances from `rank` to its bag or, backward, from its bag, and marks its shortcuts in that
    /// direction.
    template <Direction D>
    void mark(Rank rank, std::span<const Depth> bag) {
        const auto between = [&](Depth near, Depth far) -> Weight& {
            return D == Direction::forward ? distance(near, far) : distance(far, near);
        };
        const Depth own_depth = topology_.depths[rank];
        steps_.clear();
        for (const auto [upper, weight] : part_.upward_shortcuts(rank, D))
            steps_.push_back({topology_.depths[upper], weight});
        const std::span<const Step> steps = steps_;
        distance(own_depth, own_depth) = 0;
        for (const Depth far : bag) {
            Weight least = Hierarchy::kMaxDistance;
            for (const Step step : steps) least = std::min(least, step.weight + between(step.upper, far));
            between(own_depth, far) = least;
        }
        ShortcutId id = part_.first_id(rank, D);
        for (const Step step : steps)
            is_kept_[ShortcutId{id.value++}] = is_shortest(step.weight, between(own_depth, step.upper));
    }

    const CchTopology& topology_;
    const Hierarchy& hierarchy_;
    const HierarchyPart& part_;
    KeepFlags& is_kept_;
    std::vector<std::vector<Depth>> bags_;
    std::vector<Rank> listed_by_ = std::vector<Rank>(CchTopology::kDepthLimit);
    std::vector<Step> steps_;
    std::vector<Weight> distances_;
    std::size_t matrix_size_ = 0;
};

KeepFlags find_shortest_paths(const CchTopology& topology, const Hierarchy& hierarchy, const HierarchyPart& part) {
    KeepFlags is_kept(part.halves.size());
    for (Rank rank = std::max(part.first, hierarchy.core_start()); rank < part.last(); ++rank.value) {
        for (const Direction direction : kDirections) {
            ShortcutId id = part.first_id(rank, direction);
            for (const auto [upper, weight] : part.upward_shortcuts(rank, direction)) {
                const BothWays<Rank> ends{rank, upper};
                is_kept[ShortcutId{id.value++}] =
                    is_shortest(weight, hierarchy.core_distance(ends[direction], ends[opposite(direction)]));
            }
        }
    }
    tbb::enumerable_thread_specific<SubtreePruner> pruners{std::cref(topology), std::cref(hierarchy), std::cref(part),
                                                           std::ref(is_kept)};
    const std::span ends{std::ranges::lower_bound(topology.subtree_ends, part.first),
                         std::ranges::upper_bound(topology.subtree_ends, part.last())};
    tbb::parallel_for(std::size_t{1}, ends.size(), [&](std::size_t i) { pruners.local().mark(ends[i - 1], ends[i]); });
    return is_kept;
}

/// The new id of each shortcut that is kept, from a bit for each and a count for every 32.
class Renumbering {
public:
    explicit Renumbering(const KeepFlags& is_kept) : groups_(is_kept.size() / 32 + 1) {
        for (const ShortcutId id : is_kept.ids())
            groups_[id.value / 32].is_kept |= std::uint32_t{is_kept[id]} << id.value % 32;
        for (std::size_t i = 1; i < groups_.size(); ++i)
            groups_[i].kept_before = groups_[i - 1].kept_before + std::popcount(groups_[i - 1].is_kept);
    }

    bool keeps(ShortcutId id) const { return (groups_[id.value / 32].is_kept >> id.value % 32) % 2 != 0; }
    /// Also for one past the last.
    std::uint32_t operator()(std::uint32_t old) const {
        const Group& group = groups_[old / 32];
        return group.kept_before + std::popcount(group.is_kept & ((1U << old % 32) - 1));
    }

private:
    struct Group {
        std::uint32_t kept_before = 0;
        std::uint32_t is_kept = 0;
    };

    std::vector<Group> groups_;
};

}  // namespace

void prune(const CchTopology& ranked, const Hierarchy& hierarchy, HierarchyPart& part) {
    assert(hierarchy.core_distances.size() == std::size_t{hierarchy.core_size} * hierarchy.core_size);
    const Renumbering renumber{find_shortest_paths(ranked, hierarchy, part)};
    PackedArray<std::uint32_t>::Builder first;
    for (const std::uint32_t old : part.shortcuts.first) first.push_back(renumber(old));
    part.shortcuts = {std::move(first).finish(), PairArray<Shortcut>::pack([&](auto emit) {
                          for (const ShortcutId id : part.halves.ids()) {
                              if (renumber.keeps(id)) emit(part.shortcuts.items[id.value]);
                          }
                      })};
    // The halves of a shortest path are shortest paths too.
    PackedArray<Halves, ShortcutId>::Builder halves;
    for (const ShortcutId id : part.halves.ids()) {
        if (!renumber.keeps(id)) continue;
        const Halves old = part.halves[id];
        halves.push_back(old.first.valid() ? Halves{ShortcutId{renumber(old.first.value)}, renumber(old.second)} : old);
    }
    part.halves = std::move(halves).finish();
}

void prune(const CchTopology& topology, Hierarchy& hierarchy) {
    HierarchyPart whole{Rank{0}, std::move(hierarchy.shortcuts), std::move(hierarchy.halves)};
    prune(topology, hierarchy, whole);
    hierarchy.shortcuts = std::move(whole.shortcuts);
    hierarchy.halves = std::move(whole.halves);
}

}  // namespace chemin

#include "routing/search/hierarchy_query.hpp"

#include <cassert>

namespace chemin {

Cost HierarchyQuery::run(const Hierarchy& hierarchy, Endpoints ends) {
    hierarchy_ = &hierarchy;
    auto& [forward, backward] = searches_;
    forward.run(hierarchy, Direction::forward, ends.sources);
    backward.run(hierarchy, Direction::backward, ends.targets);
    prefetch_core_distances();

    Cost best = Hierarchy::kMaxDistance;
    const auto through = [&](Rank from, const UpwardSearch::Entrance& exit) {
        return hierarchy.core_distance(from, exit.rank) + exit.distance;
    };
    Rank best_entrance;
    for (const auto& [from, before] : forward.entrances()) {
        Weight rest = Hierarchy::kMaxDistance;
        for (const UpwardSearch::Entrance& exit : backward.entrances()) rest = std::min(rest, through(from, exit));
        best_entrance = before + rest < best ? from : best_entrance;
        best = std::min<Cost>(best, before + rest);
    }
    if (best_entrance.valid()) {
        peaks_ = {best_entrance, std::ranges::min(backward.entrances(), {}, [&](const auto& exit) {
                                     return through(best_entrance, exit);
                                 }).rank};
    }
    for (const Rank rank : forward.settled()) {
        const Cost cost = forward.distance(rank) + backward.distance(rank);
        if (cost < best) peaks_ = {rank, rank};
        best = std::min(best, cost);
    }
    return best < Hierarchy::kMaxDistance ? best : kInfinity;
}

// The backward search enters the core in a few runs of close ranks, so a few cache lines of each row of the table hold
// all that `run` will read.
void HierarchyQuery::prefetch_core_distances() const {
    constexpr std::uint32_t kStep = 8;
    Rank next{0};
    for (const auto& exit : searches_.backward.entrances()) {
        if (exit.rank < next) continue;
        next = Rank{exit.rank.value + kStep};
        for (const auto& entrance : searches_.forward.entrances())
            __builtin_prefetch(&hierarchy_->core_distance(entrance.rank, exit.rank));
    }
}

void HierarchyQuery::path(std::vector<VertexId>& vertices) {
    assert(hierarchy_ != nullptr && peaks_.forward.valid());
    const Hierarchy& hierarchy = *hierarchy_;
    const auto descend = [&](Direction direction) {
        Rank rank = peaks_[direction];
        for (Rank below; (below = searches_[direction].parent(rank)).valid(); rank = below) {
            shortcuts_.push_back(hierarchy.find(below, direction, rank));
        }
        return rank;
    };
    shortcuts_.clear();
    vertices.push_back(hierarchy.vertex_of[descend(Direction::forward)]);
    std::ranges::reverse(shortcuts_);
    cross_core(peaks_.forward, peaks_.backward);
    descend(Direction::backward);

    // Unpacking a whole level at a time lets the processor wait for many cache misses at once.
    for (std::size_t before = 0; before != shortcuts_.size();) {
        before = shortcuts_.size();
        scratch_.resize(2 * before);
        ShortcutId* next = scratch_.data();
        for (const ShortcutId shortcut : shortcuts_) {
            const Halves halves = hierarchy.halves[shortcut];
            next[0] = halves.first.valid() ? halves.first : shortcut;
            next[1] = ShortcutId{halves.second};
            next += halves.first.valid() ? 2 : 1;
        }
        scratch_.resize(static_cast<std::size_t>(next - scratch_.data()));
        shortcuts_.swap(scratch_);
    }
    for (const ShortcutId arc : shortcuts_) vertices.emplace_back(hierarchy.halves[arc].second);
}

// The table holds distances but no paths. The lower of the two ends always has an upward shortcut that lies on a
// shortest path, and the table tells which one.
void HierarchyQuery::cross_core(Rank from, Rank to) {
    const Hierarchy& hierarchy = *hierarchy_;
    scratch_.clear();
    while (from != to) {
        const Weight whole = hierarchy.core_distance(from, to);
        if (from < to) {
            const Shortcut* up = hierarchy.upward_shortcuts(from, Direction::forward).data();
            while (up->weight + hierarchy.core_distance(up->upper, to) != whole) ++up;
            shortcuts_.push_back(hierarchy.id_of(*up));
            from = up->upper;
        } else {
            const Shortcut* down = hierarchy.upward_shortcuts(to, Direction::backward).data();
            while (hierarchy.core_distance(from, down->upper) + down->weight != whole) ++down;
            scratch_.push_back(hierarchy.id_of(*down));
            to = down->upper;
        }
    }
    shortcuts_.insert(shortcuts_.end(), scratch_.rbegin(), scratch_.rend());
}

std::size_t HierarchyQuery::settled() const {
    const auto count = [](const UpwardSearch& search) { return search.settled().size() + search.entrances().size(); };
    return count(searches_.forward) + count(searches_.backward);
}

void HierarchyQuery::list_settled(std::vector<VertexId>& vertices) const {
    for (const Direction direction : kDirections) {
        for (const Rank rank : searches_[direction].settled()) vertices.push_back(hierarchy_->vertex_of[rank]);
        for (const auto& entrance : searches_[direction].entrances())
            vertices.push_back(hierarchy_->vertex_of[entrance.rank]);
    }
}

}  // namespace chemin

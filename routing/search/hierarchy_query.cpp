#include "routing/search/hierarchy_query.hpp"

namespace chemin {

Cost HierarchyQuery::run(const Hierarchy& hierarchy, Endpoints ends) {
    hierarchy_ = &hierarchy;
    auto& [forward, backward] = searches_;
    forward.run(hierarchy, Direction::forward, ends.sources);
    backward.run(hierarchy, Direction::backward, ends.targets);

    Cost best = Hierarchy::kBeyond;
    const auto consider = [&](Cost cost, Rank from, Rank to) {
        if (cost >= best) return;
        best = cost;
        tops_ = {from, to};
    };
    for (const auto& [from, before] : forward.entrances()) {
        for (const auto& [to, after] : backward.entrances()) {
            consider(Cost{before} + hierarchy.core_distance(from, to) + after, from, to);
        }
    }
    for (const Rank rank : forward.settled()) consider(forward.distance(rank) + backward.distance(rank), rank, rank);
    return best < Hierarchy::kBeyond ? best : kInfinity;
}

void HierarchyQuery::path(std::vector<VertexId>& vertices) {
    const Hierarchy& hierarchy = *hierarchy_;
    const auto descend = [&](Direction direction) {
        Rank rank = tops_[direction];
        for (Rank below; (below = searches_[direction].parent(rank)).valid(); rank = below) {
            shortcuts_.push_back(hierarchy.find(below, direction, rank));
        }
        return rank;
    };
    shortcuts_.clear();
    vertices.push_back(hierarchy.vertex_of[descend(Direction::forward)]);
    std::ranges::reverse(shortcuts_);
    cross_core(tops_.forward, tops_.backward);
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

// The table holds no paths, but the lower of the two ends always has a shortcut upward that keeps to the distance.
void HierarchyQuery::cross_core(Rank from, Rank to) {
    const Hierarchy& hierarchy = *hierarchy_;
    scratch_.clear();
    while (from != to) {
        const Weight whole = hierarchy.core_distance(from, to);
        if (from < to) {
            const Shortcut* up = hierarchy.above(from, Direction::forward).data();
            while (up->weight + hierarchy.core_distance(up->upper, to) != whole) ++up;
            shortcuts_.push_back(hierarchy.id_of(*up));
            from = up->upper;
        } else {
            const Shortcut* down = hierarchy.above(to, Direction::backward).data();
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

}  // namespace chemin

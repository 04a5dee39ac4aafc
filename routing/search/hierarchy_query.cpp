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

    unpack(vertices);
}

// The path is a linked list, in which each shortcut gives way to its halves. Taking a whole level at a time lets the
// processor wait for many cache misses at once. The loops have no branch, since it could not be predicted.
void HierarchyQuery::unpack(std::vector<VertexId>& vertices) {
    if (shortcuts_.empty()) return;
    const PackedArray<Halves, ShortcutId>& all_halves = hierarchy_->halves;
    auto count = static_cast<std::uint32_t>(shortcuts_.size());
    make_room(std::size_t{2} * count);
    for (std::uint32_t i = 0; i < count; ++i) {
        all_halves.prefetch_frame(shortcuts_[i]);
        level_[i] = {shortcuts_[i], i};
        pieces_[i].next = i + 1 < count ? i + 1 : Piece::kNone;
    }
    for (std::size_t size = count; size > 0;) {
        make_room(2 * (count + size));
        Piece* const pieces = pieces_.data();
        const std::span level{level_.data(), size};
        Pending* next = next_level_.data();
        for (const Pending pending : level) all_halves.prefetch(pending.shortcut);
        for (const auto [shortcut, piece] : level) {
            const Halves halves = all_halves[shortcut];
            const std::uint32_t splits = halves.first.valid() ? 1 : 0;
            const std::uint32_t after = pieces[piece].next;
            all_halves.prefetch_frame(std::min(halves.first, shortcut));
            pieces[count].next = after;
            pieces[piece] = {VertexId{halves.second}, after ^ ((after ^ count) & (0 - splits))};
            next[0] = {halves.first, piece};
            next[1] = {ShortcutId{halves.second}, count};
            next += std::size_t{2} * splits;
            count += splits;
        }
        size = static_cast<std::size_t>(next - next_level_.data());
        level_.swap(next_level_);
    }
    vertices.resize(vertices.size() + count);
    std::uint32_t piece = 0;
    for (VertexId& vertex : std::span{vertices}.last(count)) {
        vertex = pieces_[piece].head;
        piece = pieces_[piece].next;
    }
}

void HierarchyQuery::make_room(std::size_t pieces) {
    if (pieces_.size() >= pieces) return;
    pieces_.resize(2 * pieces);
    level_.resize(2 * pieces);
    next_level_.resize(2 * pieces);
}

// The table holds distances but no paths. The lower of the two ends always has an upward shortcut that lies on a
// shortest path, and the table tells which one.
void HierarchyQuery::cross_core(Rank from, Rank to) {
    const Hierarchy& hierarchy = *hierarchy_;
    scratch_.clear();
    while (from != to) {
        const Weight whole = hierarchy.core_distance(from, to);
        if (from < to) {
            ShortcutId id = *hierarchy.upward_ids(from, Direction::forward).begin();
            Shortcut up = hierarchy.shortcut(id);
            while (up.weight + hierarchy.core_distance(up.upper, to) != whole)
                up = hierarchy.shortcuts.items[++id.value];
            shortcuts_.push_back(id);
            from = up.upper;
        } else {
            ShortcutId id = *hierarchy.upward_ids(to, Direction::backward).begin();
            Shortcut down = hierarchy.shortcut(id);
            while (hierarchy.core_distance(from, down.upper) + down.weight != whole)
                down = hierarchy.shortcuts.items[++id.value];
            scratch_.push_back(id);
            to = down.upper;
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

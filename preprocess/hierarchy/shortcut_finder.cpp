#include "preprocess/hierarchy/shortcut_finder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/error.hpp"

namespace chemin {

ShortcutFinder::ShortcutFinder(const Graph& graph, const CchTopology& ranked, Rank first, Rank last)
    : graph_{graph},
      shape_{ranked.shape},
      depths_{ranked.depths},
      first_rank_{first},
      last_rank_{last},
      links_(2 * std::size_t{last.value - first.value}) {
    uppers_.reserve(CchTopology::kUsualShortcutsPerRank * links_.size() / 2);
    upper_depths_.reserve(uppers_.capacity());
    first_.reserve(links_.size() + 1);
}

// The graph is not stored by rank, so its reads would miss the cache. This prefetches in two stages: where a vertex's
// arcs start, eight ranks ahead, and the arcs themselves, four ranks ahead. GCC drops a call that only prefetches,
// unless it is inlined.
void ShortcutFinder::prefetch_after(Rank rank) const {
    const auto ahead = [&](std::size_t steps) {
        return shape_.vertex_of[Rank{std::min(rank.value + steps, shape_.size() - 1)}];
    };
    __builtin_prefetch(&graph_.out.first[ahead(8).value]);
    graph_.in.first.prefetch_frame(ahead(8).value);
    graph_.out.prefetch(ahead(4));
    graph_.in.prefetch(ahead(4));
    shape_.rank_of.prefetch_frame(ahead(8));
}

void ShortcutFinder::enqueue(List list, std::uint32_t shortcut) {
    if (shortcut == first_[list + 1] || uppers_[shortcut] >= last_rank_) return;
    const List awaited = 2 * (uppers_[shortcut].value - first_rank_.value) + 1 - list % 2;
    links_[list] = {std::exchange(links_[awaited].next, list), shortcut};
}

const BothWays<ShortcutList>& ShortcutFinder::add_rank() {
    const auto list = static_cast<List>(first_.size() - 1);
    prefetch_after(Rank{first_rank_.value + list / 2});
    for (const Direction direction : kDirections) add_list(found_[direction]);
    for (const List done : {list, list + 1}) enqueue(done, first_[done]);
    return found_;
}

// Each list of a rank has at most a shortcut to each of its ancestors.
void ShortcutFinder::make_room(std::size_t ranks) {
    const std::size_t next = first_rank_.value + (first_.size() - 1) / 2;
    std::size_t most = uppers_.size();
    for (const Rank rank : IdRange<Rank>{next, next + ranks}) most += 2 * std::size_t{depths_[rank]};
    if (most <= uppers_.capacity()) return;
    uppers_.reserve(2 * most);
    upper_depths_.reserve(2 * most);
}

void ShortcutFinder::add_list(ShortcutList& found) {
    const auto list = static_cast<List>(first_.size() - 1);
    const Rank rank{first_rank_.value + list / 2};
    const auto direction = static_cast<Direction>(list % 2);
    const auto add = [&](Rank upper, std::uint16_t depth) {
        if (std::exchange(listed_in_[depth], list) != list) uppers_.push_back(upper);
    };
    found.arcs.clear();
    found.groups.clear();

    const VertexId vertex = shape_.vertex_of[rank];
    for (const Arc arc : graph_.arcs(vertex, direction)) {
        const Rank upper = shape_.rank_of[arc.other];
        if (upper <= rank) continue;
        add(upper, depths_[upper]);
        const BothWays<VertexId> ends{vertex, arc.other};
        found.arcs.push_back({upper, {ends[direction], ends[opposite(direction)], arc.cost}});
    }
    for (List next = links_[list].next; next != kNoList;) {
        const List lower = std::exchange(next, links_[next].next);
        const std::uint32_t shared = links_[lower].shortcut;
        const std::uint32_t end = first_[(lower ^ 1) + 1];
        std::uint32_t onward = end;
        for (; onward > first_[lower ^ 1] && uppers_[onward - 1] > rank; --onward)
            add(uppers_[onward - 1], upper_depths_[onward - 1]);
        if (onward == end) continue;
        found.groups.push_back({ShortcutId{shared},
                                static_cast<std::uint16_t>(std::max(shared, onward) - std::min(shared, onward)),
                                static_cast<std::uint16_t>(end - onward)});
        enqueue(lower, shared + 1);
    }
    std::sort(uppers_.begin() + first_.back(), uppers_.end());
    for (const Rank upper : std::span{uppers_}.subspan(first_.back())) upper_depths_.push_back(depths_[upper]);
    std::ranges::sort(found.arcs, {}, [](const auto& arc) { return arc.first; });
    std::ranges::sort(found.groups, {}, &TriangleGroup::shared);

    // Packed halves count in 31 bits.
    if (std::bit_width(uppers_.size()) > 31) throw Error{"the graph is too large: it needs over 2 billion shortcuts"};
    found.first = first_.back();
    found.last = first_.emplace_back(static_cast<std::uint32_t>(uppers_.size()));
}

void ShortcutFinder::move_into(CchTopology& topology) && {
    topology.upper_depths = std::move(upper_depths_);
    topology.upper_ends = std::move(uppers_);
    topology.shape.shortcuts.first = std::move(first_);
}

}  // namespace chemin

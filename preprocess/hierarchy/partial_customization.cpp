#include "preprocess/hierarchy/partial_customization.hpp"

#include <algorithm>

#include "preprocess/hierarchy/core_table.hpp"
#include "preprocess/hierarchy/customizer.hpp"
#include "support/min_heap.hpp"

namespace chemin {
namespace {

/// The ranks whose shortcuts have to be weighed again, from the lowest up.
class StaleRanks {
public:
    /// `now` must hold the new weights of all ranks that have been popped, and the old ones of the others.
    StaleRanks(const Hierarchy& before, std::span<const Shortcut> now)
        : before_{before}, now_{now}, is_stale_(before.size()) {}

    bool empty() const { return ranks_.empty(); }

    /// Adds the rank that lists the shortcut between two ranks.
    void add(Rank from, Rank to) {
        const Rank lower = std::min(from, to);
        if (is_stale_[lower]) return;
        is_stale_[lower] = true;
        ranks_.push({lower});
    }

    Rank pop() { return ranks_.pop().key; }

    /// Adds the ranks above one that its new weights bear on. A triangle through it matters to its third side if it
    /// was the best way, or is now at least as good.
    void add_above(Rank rank) {
        for (const ShortcutId down_id : before_.upward_ids(rank, Direction::backward)) {
            const Shortcut down = before_.shortcut(down_id);
            for (const ShortcutId up_id : before_.upward_ids(rank, Direction::forward)) {
                const Shortcut up = before_.shortcut(up_id);
                const Weight was = down.weight + up.weight;
                const Weight is = now_[down_id.value].weight + now_[up_id.value].weight;
                if (is == was || down.upper == up.upper || is_stale_[std::min(down.upper, up.upper)]) continue;
                const ShortcutId third = down.upper < up.upper
                                             ? before_.find(down.upper, Direction::forward, up.upper)
                                             : before_.find(up.upper, Direction::backward, down.upper);
                if (std::min(was, is) <= now_[third.value].weight) add(down.upper, up.upper);
            }
        }
    }

private:
    struct Entry {
        Rank key;
    };

    const Hierarchy& before_;
    std::span<const Shortcut> now_;
    IdVector<Rank, bool> is_stale_;
    MinHeap<Entry> ranks_;
};

}  // namespace

Hierarchy PartialCustomizer::customize(const CchTopology& topology, const Graph& graph, const Hierarchy& before,
                                       const StoredWeights& weights, std::span<const VertexId> changed) {
    assert(before.halves.size() == topology.upper_ends.size());
    const std::span<Shortcut> shortcuts = shortcuts_.begin(before.shortcuts.items.plain());
    Customizer customizer{topology, weights, shortcuts, halves_.begin(before.halves.plain())};
    StaleRanks stale{before, shortcuts};
    for (const VertexId tail : changed) {
        for (const Arc& arc : graph.out[tail]) stale.add(before.rank_of[tail], before.rank_of[arc.other]);
    }

    bool changes_core = false;
    while (!stale.empty()) {
        const Rank rank = stale.pop();
        const std::size_t first = before.shortcuts.first[2 * index_of(rank)];
        const std::size_t last = before.shortcuts.first[2 * index_of(rank) + 2];
        shortcuts_.mark(first, last);
        halves_.mark(first, last);
        customizer.weigh(rank);
        if (std::ranges::equal(shortcuts.subspan(first, last - first), before.shortcuts.items.slice(first, last), {},
                               &Shortcut::weight, &Shortcut::weight))
            continue;
        changes_core |= rank >= before.core_start();
        stale.add_above(rank);
    }

    Hierarchy after = before;
    after.shortcuts.items = shortcuts_.commit();
    after.halves = halves_.commit();
    if (changes_core) add_core_table(after, thread_count(), Pages::usual);
    return after;
}

}  // namespace chemin

#pragma once

#include <algorithm>
#include <vector>

#include "graph/array.hpp"
#include "graph/calendar.hpp"
#include "graph/directed_edge.hpp"

namespace chemin {

/// A list for each directed edge. The lists are kept in blocks, so that a small change shares all blocks but a few with
/// what was before.
template <class T>
struct EdgeLists {
    static constexpr std::size_t kBlock = 1024;

    Array<Lists<T, std::size_t>> blocks;

    std::span<const T> operator[](DirectedEdge directed) const {
        const std::size_t block = index_of(directed) / kBlock;
        if (block >= blocks.size() || blocks[block].size() == 0) return {};
        return blocks[block][index_of(directed) % kBlock];
    }

    /// A copy in which `write(directed, items)` has appended the lists of `changed`, which must be sorted.
    EdgeLists with(std::span<const DirectedEdge> changed, auto write) const {
        std::vector<Lists<T, std::size_t>> all(blocks.begin(), blocks.end());
        for (auto next = changed.begin(); next != changed.end();) {
            const std::size_t block = index_of(*next) / kBlock;
            std::vector<std::uint32_t> first{0};
            std::vector<T> items;
            for (const DirectedEdge directed : IdRange<DirectedEdge>{block * kBlock, (block + 1) * kBlock}) {
                if (next != changed.end() && *next == directed) {
                    write(*next++, items);
                } else {
                    const std::span<const T> kept = (*this)[directed];
                    items.insert(items.end(), kept.begin(), kept.end());
                }
                first.push_back(static_cast<std::uint32_t>(items.size()));
            }
            items.shrink_to_fit();
            all.resize(std::max(all.size(), block + 1));
            all[block] = {std::move(first), std::move(items)};
        }
        return {std::move(all)};
    }
};

/// A speed that traffic gives one segment of a directed edge for some time. Where several hold, the lowest counts.
struct TrafficRow {
    Packed<Length> start;
    Packed<Length> end;
    double km_per_hour = 0;  ///< 0 closes the segment.
    Interval dates{};
    /// It tells how things are at the moment. So it has no dates, and holds only round the time of a request.
    bool is_current = false;

    bool is_dated() const { return dates != Interval{}; }
};

/// All traffic, whenever it holds.
struct TrafficRows {
    EdgeLists<TrafficRow> of_edges{};  ///< Each list is sorted by segment.
    std::size_t count = 0;
    std::size_t current_count = 0;
    /// These tell sets of rows apart: the current ones, and all others.
    std::uint64_t digest_of_current = 0;
    std::uint64_t digest_of_lasting = 0;
    Array<Instant> changes{};  ///< The dates of all rows, sorted.

    /// The longest interval round `within` that neither begins nor ends a row sooner than `within` does.
    Interval widened(Interval within) const {
        const Instant* before = std::ranges::upper_bound(changes, within.from);
        const Instant* after = std::ranges::lower_bound(changes, within.until);
        return {before == changes.begin() ? Interval::kAlways : before[-1],
                after == changes.end() ? Interval::kNever : *after};
    }
};

}  // namespace chemin

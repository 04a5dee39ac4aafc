#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "graph/graph.hpp"

namespace chemin {

/// For each vertex, its distances to and from its hubs. Some shortest path between any two vertices passes a hub of
/// both (Abraham, Delling, Goldberg and Werneck, 2011).
///
/// The hubs of a vertex are its ancestors in the elimination tree, listed from the root down. So two labels start with
/// the hubs that they share, at the same places, and a query is one minimum of sums with no merge (Ouyang et al., "When
/// Hierarchy Meets 2-Hop-Labeling", 2018).
struct HubLabels {
    /// Labels start on a cache line, and are padded to fill their last one.
    static constexpr std::size_t kLine = 16;
    static constexpr std::size_t kBlock = 32;
    static constexpr std::uint16_t kNoDepth = 0xffff;

    struct Header {
        std::uint32_t line = 0;      ///< Where its labels start.
        std::uint32_t position = 0;  ///< In a preorder of the tree.
        std::uint32_t depth = 0;
        /// The least depth in its block of positions: up to and including its own, and after its own.
        std::uint16_t least_so_far = kNoDepth;
        std::uint16_t least_after = kNoDepth;
    };

    Array<Header, VertexId> headers;
    Array<Weight> to_hubs;        ///< Capped at `Hierarchy::kMaxDistance`.
    Array<Weight> from_hubs;      ///< Empty if it would equal `to_hubs`.
    Array<std::uint16_t> depths;  ///< By position.
    /// A sparse table: entry `k * block_count() + i` is the least depth in the 2^k blocks from block `i` on.
    Array<std::uint16_t> least_depths;

    static void fields(auto& self, auto visit) {
        visit("headers", self.headers);
        visit("to_hubs", self.to_hubs);
        visit("from_hubs", self.from_hubs);
        visit("depths", self.depths);
        visit("least_depths", self.least_depths);
    }

    std::size_t block_count() const { return (depths.size() + kBlock - 1) / kBlock; }

    std::size_t bytes() const {
        std::size_t sum = 0;
        fields(*this, [&](const char* /*name*/, const auto& array) { sum += array.span().size_bytes(); });
        return sum;
    }

    const Weight* label(const Header& header, Direction direction) const {
        return (direction == Direction::forward || from_hubs.empty() ? to_hubs : from_hubs).begin() +
               header.line * kLine;
    }

    /// How many ancestors two vertices share. In a preorder, that is the least depth after the first, up to the second
    /// (Bender and Farach-Colton, "The LCA Problem Revisited", 2000).
    std::size_t shared_hubs(const Header& a, const Header& b) const {
        if (a.position == b.position) return a.depth + 1;
        const Header& first = a.position < b.position ? a : b;
        const Header& last = a.position < b.position ? b : a;
        const std::size_t begin = first.position / kBlock + 1;
        const std::size_t end = last.position / kBlock;
        if (begin > end) return *std::min_element(&depths[first.position + 1], &depths[last.position] + 1);
        const std::uint16_t at_ends = std::min(first.least_after, last.least_so_far);
        if (begin == end) return at_ends;
        const std::size_t level = std::bit_width(end - begin) - 1;
        const std::uint16_t* row = &least_depths[level * block_count()];
        return std::min({at_ends, row[begin], row[end - (std::size_t{1} << level)]});
    }
};

}  // namespace chemin

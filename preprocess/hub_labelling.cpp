#include "preprocess/hub_labelling.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "support/error.hpp"

namespace chemin {
namespace {

using HubHeaders = IdVector<VertexId, HubLabels::Header>;

/// The ranks in a preorder of the elimination tree.
std::vector<Rank> preorder_of(const Hierarchy& hierarchy) {
    IdVector<Rank, std::uint32_t> sizes(hierarchy.size(), 1);
    for (const Rank rank : sizes.ids()) {
        if (hierarchy.parents[rank].valid()) sizes[hierarchy.parents[rank]] += sizes[rank];
    }
    std::vector<Rank> preorder(hierarchy.size());
    IdVector<Rank, std::uint32_t> next_child(hierarchy.size());
    std::uint32_t next_root = 0;
    for (std::size_t i = hierarchy.size(); i-- > 0;) {
        const Rank rank{i};
        std::uint32_t& position = hierarchy.parents[rank].valid() ? next_child[hierarchy.parents[rank]] : next_root;
        preorder[position] = rank;
        next_child[rank] = position + 1;
        position += sizes[rank];
    }
    return preorder;
}

void index_depths(HubLabels& labels, HubHeaders& headers) {
    std::vector<std::uint16_t> depths(headers.size());
    for (const HubLabels::Header& header : headers) depths[header.position] = static_cast<std::uint16_t>(header.depth);
    labels.depths = std::move(depths);
    const auto least = [&](std::size_t first, std::size_t last) {
        std::uint16_t depth = HubLabels::kNoDepth;
        for (std::size_t i = first; i < std::min(last, headers.size()); ++i) depth = std::min(depth, labels.depths[i]);
        return depth;
    };
    for (HubLabels::Header& header : headers) {
        const std::size_t block = header.position / HubLabels::kBlock * HubLabels::kBlock;
        header.least_so_far = least(block, header.position + 1);
        header.least_after = least(header.position + 1, block + HubLabels::kBlock);
    }
    const std::size_t blocks = labels.block_count();
    std::vector<std::uint16_t> table;
    for (std::size_t i = 0; i < blocks; ++i) table.push_back(least(i * HubLabels::kBlock, (i + 1) * HubLabels::kBlock));
    for (std::size_t half = 1, row = 0; 2 * half <= blocks; half *= 2, row += blocks) {
        for (std::size_t i = 0; i < blocks; ++i)
            table.push_back(std::min(table[row + i], table[row + std::min(i + half, blocks - 1)]));
    }
    labels.least_depths = std::move(table);
}

/// From the root down, a label is the least of those of its upper neighbours, each plus the shortcut to it.
Array<Weight> fill_labels(const Hierarchy& hierarchy, std::span<const Rank> preorder, const HubHeaders& headers,
                          std::size_t lines, Direction direction) {
    const AlignedBuffer<Weight> all{lines * HubLabels::kLine};
    std::ranges::fill(all.items, Hierarchy::kMaxDistance);
    const auto label_of = [&](Rank rank) {
        const HubLabels::Header& header = headers[hierarchy.vertex_of[rank]];
        return all.items.subspan(header.line * HubLabels::kLine, header.depth + 1);
    };
    for (const Rank rank : preorder) {
        const std::span<Weight> own = label_of(rank);
        own.back() = 0;
        for (const Shortcut shortcut : hierarchy.upward_shortcuts(rank, direction)) {
            const std::span<const Weight> upper = label_of(shortcut.upper);
            for (std::size_t i = 0; i < upper.size(); ++i) own[i] = std::min(own[i], upper[i] + shortcut.weight);
        }
    }
    return all;
}

void expect_room_for(std::size_t lines) {
    const double bytes = 2.0 * static_cast<double>(lines * HubLabels::kLine * sizeof(Weight));
    const double memory = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    if (bytes < memory && lines <= std::numeric_limits<std::uint32_t>::max()) return;
    throw Error{fmt::format("hub labels of this map would take {:.0f} GB, which is more than fits", bytes / 1e9)};
}

}  // namespace

HubLabels label_hubs(const Hierarchy& hierarchy) {
    const std::vector<Rank> preorder = preorder_of(hierarchy);
    HubHeaders headers(hierarchy.size());
    std::size_t lines = 0;
    for (std::uint32_t position = 0; position < preorder.size(); ++position) {
        const Rank parent = hierarchy.parents[preorder[position]];
        const std::uint32_t depth = parent.valid() ? headers[hierarchy.vertex_of[parent]].depth + 1 : 0;
        headers[hierarchy.vertex_of[preorder[position]]] = {static_cast<std::uint32_t>(lines), position, depth};
        lines += depth / HubLabels::kLine + 1;
    }
    expect_room_for(lines);

    HubLabels labels;
    index_depths(labels, headers);
    labels.to_hubs = fill_labels(hierarchy, preorder, headers, lines, Direction::forward);
    labels.from_hubs = fill_labels(hierarchy, preorder, headers, lines, Direction::backward);
    if (std::ranges::equal(labels.to_hubs, labels.from_hubs)) labels.from_hubs = {};
    labels.headers = std::move(headers);
    return labels;
}

}  // namespace chemin

#include "preprocess/segment_packing.hpp"

#include <tbb/parallel_sort.h>

namespace chemin {
namespace {

using Node = SegmentTree::Node;

/// The bounding box of the points. If they cross the antimeridian, it spans all longitudes.
Box box_of(std::span<const Coordinate> points) {
    Box box;
    for (const Coordinate point : points) box.extend(point);
    if (std::int64_t{box.max.x} - box.min.x > Coordinate::kHalfTurn) {
        box.min.x = -Coordinate::kHalfTurn;
        box.max.x = Coordinate::kHalfTurn;
    }
    return box;
}

std::vector<Node> sorted_leaves(const Roads& roads) {
    std::vector<std::pair<std::uint64_t, Node>> keyed;
    for (const EdgeId edge : roads.edges.ids()) {
        const std::vector<Coordinate> all = Shape{roads, edge}.points();
        const std::span points{all};
        for (std::uint32_t first = 0; first + 1 < points.size(); first += SegmentTree::kSegmentsPerLeaf) {
            const Box box = box_of(
                points.subspan(first, std::min<std::size_t>(SegmentTree::kSegmentsPerLeaf + 1, points.size() - first)));
            keyed.push_back({hilbert_key(box.centre()), {box, roads.edges[edge].component, first, edge.value}});
        }
    }
    tbb::parallel_sort(keyed, [](const auto& a, const auto& b) {
        return std::tie(a.first, a.second.last, a.second.first) < std::tie(b.first, b.second.last, b.second.first);
    });
    std::vector<Node> leaves(keyed.size());
    std::ranges::transform(keyed, leaves.begin(), [](const auto& entry) { return entry.second; });
    return leaves;
}

}  // namespace

SegmentTree pack_segments(const Roads& roads) {
    std::vector<Node> nodes = sorted_leaves(roads);
    const auto leaf_count = static_cast<std::uint32_t>(nodes.size());
    for (std::uint32_t level = 0, end = leaf_count; end - level > 1;) {
        for (std::uint32_t first = level; first < end; first += SegmentTree::kFanout) {
            Node parent{{}, nodes[first].component, first, std::min(first + SegmentTree::kFanout, end)};
            for (std::uint32_t child = parent.first; child < parent.last; ++child) {
                parent.box.extend(nodes[child].box);
                parent.component = std::min(parent.component, nodes[child].component);
            }
            nodes.push_back(parent);
        }
        level = std::exchange(end, static_cast<std::uint32_t>(nodes.size()));
    }
    return {std::move(nodes), leaf_count};
}

}  // namespace chemin

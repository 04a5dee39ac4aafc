#pragma once

#include <span>

#include "graph/components.hpp"

namespace chemin {

/// Assigns each vertex to one of `count` components.
struct Partition {
    IdVector<VertexId, ComponentId> of;
    std::size_t count = 0;
};

Partition strong_components(const Graph& graph);
Partition weak_components(const Graph& graph);

/// For each of the `groups`, the largest of the `parts` inside it. A part's size is the sum of its vertices' `sizes`.
/// All three must cover the same vertices, and each part must lie within one group.
IdVector<ComponentId, ComponentId> largest_parts(const Partition& parts, const Partition& groups,
                                                 std::span<const std::int64_t> sizes);

/// The strongly connected components and their condensation.
Components find_components(const Graph& graph);

}  // namespace chemin

#pragma once

#include <span>

#include "graph/components.hpp"

namespace chemin {

struct Partition {
    IdVector<VertexId, ComponentId> of;
    std::size_t count = 0;
};

Partition strong_components(const Graph& graph);
Partition weak_components(const Graph& graph);

/// The largest part of `parts` within each of the `groups`, by `sizes` of their vertices. Parts must not span groups.
IdVector<ComponentId, ComponentId> largest_parts(const Partition& parts, const Partition& groups,
                                                 std::span<const std::int64_t> sizes);

Components find_components(const Graph& graph);

}  // namespace chemin

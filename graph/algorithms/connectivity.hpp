#pragma once

#include <functional>

#include "graph/components.hpp"

namespace chemin {

/// Assigns each vertex to one of `count` components.
struct Partition {
    IdVector<VertexId, ComponentId> of;
    std::size_t count = 0;
};

using VertexSet = IdVector<VertexId, bool>;

/// Of the graph among the `usable` vertices. Any other vertex is a component by itself.
Partition strong_components(const Graph& graph, const VertexSet& usable);
Partition weak_components(const Graph& graph, const VertexSet& usable);

inline VertexSet all_vertices(const Graph& graph) { return VertexSet(graph.vertex_count(), true); }

/// For each of the `groups`, the largest of the `parts` inside it. A part's size is the sum of its vertices' sizes.
/// Both must cover the same vertices, and each part must lie within one group.
IdVector<ComponentId, ComponentId> largest_parts(const Partition& parts, const Partition& groups,
                                                 const std::function<std::int64_t(VertexId)>& size_of);

/// The strongly connected components and their condensation, without the arcs out of the vertices that are not
/// `usable`.
Components find_components(const Graph& graph, const VertexSet& usable);
inline Components find_components(const Graph& graph) { return find_components(graph, all_vertices(graph)); }

}  // namespace chemin

#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "graph/pair_array.hpp"
#include "graph/units.hpp"

namespace chemin {

enum class Direction : std::uint8_t { forward, backward };

constexpr Direction opposite(Direction direction) {
    return direction == Direction::forward ? Direction::backward : Direction::forward;
}

inline constexpr std::initializer_list<Direction> kDirections{Direction::forward, Direction::backward};

/// One value for each direction.
template <class T>
struct BothWays {
    T forward{};
    T backward{};

    T& operator[](Direction direction) { return direction == Direction::forward ? forward : backward; }
    const T& operator[](Direction direction) const { return direction == Direction::forward ? forward : backward; }
    bool operator==(const BothWays&) const = default;
};

/// An entry of an adjacency list. On roads, `cost` is the time that the turn takes; otherwise it is the whole weight.
struct Arc {
    VertexId other;
    Weight cost = 0;
};

/// An arc with both its ends, from which a `Graph` is built.
struct Link {
    VertexId tail;
    VertexId head;
    Weight cost = 0;
};

/// A directed graph with at most one arc from a vertex to another.
struct Graph {
    /// Every step of a route or a search reads where a list starts, so that is not packed.
    PackedLists<PairArray<Arc>, VertexId, Array<std::uint32_t>> out;
    PackedLists<PairArray<Arc>, VertexId> in;

    using OutLists = decltype(out);

    /// Packs the arcs that `list_arcs(tail, arcs)` appends for each vertex, and keeps only the cheapest of parallel
    /// ones. It asks for each vertex twice, so that the arcs are never all held plain.
    static OutLists out_lists(std::size_t vertex_count,
                              const std::function<void(VertexId, std::vector<Arc>&)>& list_arcs);
    static Graph from_out_lists(OutLists lists);
    /// Keeps only the cheapest of parallel links. All tails and heads must be below `vertex_count`.
    static Graph from_links(std::size_t vertex_count, std::vector<Link> links);

    std::size_t vertex_count() const { return out.size(); }
    std::size_t arc_count() const { return out.items.size(); }
    IdRange<VertexId> vertices() const { return out.ids(); }

    PairArray<Arc>::Slice arcs(VertexId vertex, Direction direction) const {
        return direction == Direction::forward ? out[vertex] : in[vertex];
    }

    std::optional<Arc> find_arc(VertexId tail, VertexId head) const {
        for (const Arc arc : out[tail]) {
            if (arc.other == head) return arc;
        }
        return std::nullopt;
    }

    /// The cost of an arc that must exist. Most vertices have up to three, which it tells apart without a branch.
    [[gnu::always_inline]] Weight cost_of_arc(VertexId tail, VertexId head) const {
        assert(find_arc(tail, head));
        const PairArray<Arc>::Slice arcs = out.items.slice(out.first[tail.value], arc_count());
        std::size_t i = arcs[0].other != head ? 1 : 0;
        i += arcs[i].other != head ? 1 : 0;
        while (arcs[i].other != head) ++i;
        return arcs[i].cost;
    }

    static void fields(auto& self, auto visit) {
        visit("out", self.out);
        visit("in", self.in);
    }
};

/// The same vertices, with the arcs for which `keeps(tail, head)` holds.
Graph subgraph(const Graph& graph, auto keeps) {
    return Graph::from_out_lists(Graph::out_lists(graph.vertex_count(), [&](VertexId tail, std::vector<Arc>& arcs) {
        std::ranges::copy_if(graph.out[tail], std::back_inserter(arcs),
                             [&](Arc arc) { return keeps(tail, arc.other); });
    }));
}

}  // namespace chemin

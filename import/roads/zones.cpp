#include "import/roads/zones.hpp"

#include <cassert>

namespace chemin {
namespace {

enum Phase : std::uint8_t { leaving, public_roads, entering, phase_count };

using Phases = std::array<bool, phase_count>;
using Marks = IdVector<VertexId, bool>;

/// Marks all that the marked vertices reach within their group.
Marks mark_reachable(Marks marks, const Graph& graph, Direction direction, const Partition& groups) {
    std::vector<VertexId> stack;
    for (const VertexId vertex : marks.ids()) {
        if (marks[vertex]) stack.push_back(vertex);
    }
    while (!stack.empty()) {
        const VertexId vertex = stack.back();
        stack.pop_back();
        for (const Arc& arc : graph.arcs(vertex, direction)) {
            if (marks[arc.other] || groups.of[arc.other] != groups.of[vertex]) continue;
            marks[arc.other] = true;
            stack.push_back(arc.other);
        }
    }
    return marks;
}

/// The phases in which each vertex may be driven.
IdVector<VertexId, Phases> find_phases(const TurnGraph& turns, const Partition& strong, const Roads& roads) {
    const Graph& whole = turns.graph;
    const auto is_public = [&](VertexId vertex) {
        return !roads.traits(turns.directed_edge_of[vertex]).has(Trait::destination_only);
    };
    IdVector<VertexId, Phases> phases;
    std::vector<std::int64_t> public_lengths;
    std::vector<Link> public_links;
    for (const VertexId vertex : whole.vertices()) {
        phases.push_back({!is_public(vertex), is_public(vertex), !is_public(vertex)});
        public_lengths.push_back(is_public(vertex) ? roads.length(turns.directed_edge_of[vertex]).count : 0);
        for (const Arc& arc : whole.out[vertex]) {
            if (is_public(vertex) && is_public(arc.other)) public_links.push_back({vertex, arc.other});
        }
    }
    const Graph public_graph = Graph::from_links(whole.vertex_count(), std::move(public_links));
    const Partition public_parts = strong_components(public_graph);

    // A public road belongs to a zone if only destination roads connect it to the main network. That is the largest
    // public part of its strong component or, for roads that connect in only one direction, of its weak component.
    for (const Partition& groups : {strong, weak_components(whole)}) {
        const auto main_parts = largest_parts(public_parts, groups, public_lengths);
        Marks main;
        for (const VertexId vertex : whole.vertices())
            main.push_back(public_parts.of[vertex] == main_parts[groups.of[vertex]]);
        for (const Direction direction : kDirections) {
            const Marks at_all = mark_reachable(main, whole, direction, groups);
            const Marks publicly = mark_reachable(main, public_graph, direction, groups);
            const Phase phase = direction == Direction::forward ? entering : leaving;
            for (const VertexId vertex : whole.vertices()) phases[vertex][phase] |= at_all[vertex] && !publicly[vertex];
        }
    }
    return phases;
}

}  // namespace

ZonedGraph separate_zones(const TurnGraph& turns, const Partition& strong, const Roads& roads) {
    assert(strong.of.size() == turns.graph.vertex_count());
    const IdVector<VertexId, Phases> phases = find_phases(turns, strong, roads);

    ZonedGraph zoned;
    IdVector<VertexId, std::array<VertexId, phase_count>> copies(phases.size());
    for (const VertexId vertex : phases.ids()) {
        for (std::uint8_t phase = leaving, steps = 0; phase < phase_count; ++phase) {
            if (!phases[vertex][phase]) continue;
            copies[vertex][phase] = zoned.directed_edge_of.add(turns.directed_edge_of[vertex]);
            zoned.steps_to_leaving.push_back(steps++);
        }
    }

    // An earlier phase allows all that a later one does, so each turn leads to the head's earliest copy that is not
    // earlier than the tail's.
    std::vector<Link> links;
    for (const VertexId vertex : phases.ids()) {
        for (std::uint8_t phase = leaving; phase < phase_count; ++phase) {
            if (!phases[vertex][phase]) continue;
            for (const Arc& arc : turns.graph.out[vertex]) {
                const auto later = std::span{copies[arc.other]}.subspan(phase);
                const auto head = std::ranges::find_if(later, &VertexId::valid);
                if (head != later.end()) links.push_back({copies[vertex][phase], *head, arc.cost});
            }
        }
    }
    zoned.graph = Graph::from_links(zoned.directed_edge_of.size(), std::move(links));
    return zoned;
}

}  // namespace chemin

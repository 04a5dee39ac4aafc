#include "import/roads/zones.hpp"

#include <cassert>

namespace chemin {
namespace {

VertexSet those_of(VertexSet vertices, auto fits) {
    for (const VertexId vertex : vertices.ids()) vertices[vertex] = vertices[vertex] && fits(vertex);
    return vertices;
}

/// Marks all that the marked vertices reach within their group, among those that are `usable`.
VertexSet mark_reachable(VertexSet marks, const Graph& graph, const VertexSet& usable, Direction direction,
                         const Partition& groups) {
    // A sweep over the vertices needs a stack only for those that it has passed.
    std::vector<VertexId> stack;
    for (const VertexId swept : marks.ids()) {
        if (marks[swept] && usable[swept]) stack.push_back(swept);
        while (!stack.empty()) {
            const VertexId vertex = stack.back();
            stack.pop_back();
            for (const Arc& arc : graph.arcs(vertex, direction)) {
                if (marks[arc.other] || !usable[arc.other] || groups.of[arc.other] != groups.of[vertex]) continue;
                marks[arc.other] = true;
                if (arc.other < swept) stack.push_back(arc.other);
            }
        }
    }
    return marks;
}

/// Calls `visit(vertex, direction)` for the `usable` vertices that the main network reaches in that direction only by
/// leaving the roads that are `is_free`. The main network is the largest free part of a vertex's strong component or,
/// for roads that connect in only one direction, of its weak component.
void for_each_enclosed(const Graph& graph, const VertexSet& usable, auto length_of, auto is_free, auto visit) {
    const VertexSet free = those_of(usable, is_free);
    const Partition free_parts = strong_components(graph, free);
    for (const auto find_groups : {strong_components, weak_components}) {
        const Partition groups = find_groups(graph, usable);
        const auto main_parts =
            largest_parts(free_parts, groups, [&](VertexId vertex) { return free[vertex] ? length_of(vertex) : 0; });
        const VertexSet main =
            those_of(usable, [&](VertexId vertex) { return free_parts.of[vertex] == main_parts[groups.of[vertex]]; });
        for (const Direction direction : kDirections) {
            const VertexSet at_all = mark_reachable(main, graph, usable, direction, groups);
            const VertexSet freely = mark_reachable(main, graph, free, direction, groups);
            for (const VertexId vertex : graph.vertices()) {
                if (at_all[vertex] && !freely[vertex]) visit(vertex, direction);
            }
        }
    }
}

}  // namespace

ZoneSeparator::ZoneSeparator(TurnGraph turns, const RoadPlan& plan)
    : turns_{std::move(turns)}, plan_{plan}, phases_(turns_.graph.vertex_count()) {
    for (const VertexId vertex : phases_.ids()) {
        if (plan.roads.traits(turns_.directed_edge_of[vertex]).has(Trait::destination_only)) {
            phases_[vertex] = {Phase::leaving, Phase::entering};
        } else {
            phases_[vertex] = Phase::through;
            if (through_limit(vertex) != nullptr) phases_[vertex].set({Phase::leaving_limit, Phase::entering_limit});
        }
        has_public_ferries_ |= is_public_ferry(vertex);
    }
}

bool ZoneSeparator::is_public_ferry(VertexId vertex) const {
    return is_public(vertex) && plan_.roads.traits(turns_.directed_edge_of[vertex]).has(Trait::ferry);
}

const Size* ZoneSeparator::through_limit(VertexId vertex) const {
    const auto found = plan_.through_limits.find(turns_.directed_edge_of[vertex]);
    return found == plan_.through_limits.end() ? nullptr : &found->second;
}

void ZoneSeparator::find_enclosed(const VertexSet& usable) {
    assert(usable.size() == phases_.size());
    const auto length_of = [&](VertexId vertex) { return plan_.roads.length(turns_.directed_edge_of[vertex]).count; };
    const auto is_for_all = [&](VertexId vertex) { return is_public(vertex); };
    // Each shore has a main network of its own, or an island would be the zone of its ferry's terminal.
    const VertexSet land = those_of(usable, [&](VertexId vertex) { return !is_public_ferry(vertex); });
    for_each_enclosed(turns_.graph, land, length_of, is_for_all, [&](VertexId vertex, Direction direction) {
        phases_[vertex].set(direction == Direction::forward ? Phase::entering : Phase::leaving);
    });
    if (plan_.through_limits.empty()) return;
    for_each_enclosed(
        turns_.graph, those_of(usable, is_for_all), length_of,
        [&](VertexId vertex) { return through_limit(vertex) == nullptr; },
        [&](VertexId vertex, Direction direction) {
            phases_[vertex].set(direction == Direction::forward ? Phase::entering_limit : Phase::leaving_limit);
        });
}

bool ZoneSeparator::needs_terminal_lanes(VertexId ferry, Direction direction) const {
    return is_public_ferry(ferry) && std::ranges::all_of(turns_.graph.arcs(ferry, direction), [&](Arc arc) {
               return is_public_ferry(arc.other) ||
                      phases_[arc.other].has(direction == Direction::forward ? Phase::leaving : Phase::entering);
           });
}

// An earlier phase allows all that a later one does, so each turn leads to the head's earliest copy that is not earlier
// than the tail's. If that copy has a limit for through traffic, the turn leads to the next as well.
void ZoneSeparator::list_turns(VertexId vertex, Phase phase, const IdVector<VertexId, VertexId>& first_copy,
                               std::vector<Arc>& arcs) const {
    for (const Arc turn : turns_.graph.out[vertex]) {
        // A ferry's passengers are the customers of its terminals: there one zone is entered, and the next left.
        const bool restarts =
            has_public_ferries_ &&
            (is_public_ferry(vertex) ? !is_public_ferry(turn.other) && needs_terminal_lanes(vertex, Direction::forward)
                                     : needs_terminal_lanes(turn.other, Direction::backward));
        const Phase earliest = restarts ? Phase::leaving : phase;
        VertexId head = first_copy[turn.other];
        for (const Phase next : kPhases) {
            if (!phases_[turn.other].has(next)) continue;
            if (next >= earliest) arcs.push_back({head, turn.cost});
            if (next >= earliest && (next != Phase::through || through_limit(turn.other) == nullptr)) break;
            ++head.value;
        }
    }
}

ZonedGraph ZoneSeparator::separate() && {
    ZonedGraph zoned;
    IdVector<VertexId, VertexId> first_copy;
    first_copy.reserve(phases_.size());
    zoned.directed_edge_of.reserve(2 * phases_.size());  // What is not used takes no memory, and growing would copy.
    for (const VertexId vertex : phases_.ids()) {
        first_copy.emplace_back(zoned.directed_edge_of.size());
        for (const Phase phase : kPhases) {
            if (!phases_[vertex].has(phase)) continue;
            const VertexId copy = zoned.directed_edge_of.add(turns_.directed_edge_of[vertex]);
            zoned.steps_to_leaving.push_back(static_cast<std::uint8_t>(copy.value - first_copy[vertex].value));
            Size limit = turns_.limits.contains(vertex) ? turns_.limits.at(vertex) : Size::unlimited();
            if (phase == Phase::through && through_limit(vertex) != nullptr)
                limit = tighter(limit, *through_limit(vertex));
            if (limit != Size::unlimited()) zoned.limits[copy] = limit;
            for (auto [entry, end] = turns_.openings.equal_range(vertex); entry != end; ++entry)
                zoned.gates.push_back(
                    {copy, entry->second, phase == Phase::through ? Opening::open : Opening::ends_only});
        }
    }

    // The copies are asked for in order.
    VertexId vertex;
    auto phase = kPhases.begin();
    Graph::OutLists out = Graph::out_lists(zoned.directed_edge_of.size(), [&](VertexId copy, std::vector<Arc>& arcs) {
        const bool is_first_copy = zoned.steps_to_leaving[copy.value] == 0;
        if (is_first_copy) vertex.value = copy.value == 0 ? 0 : vertex.value + 1;
        phase = std::find_if(is_first_copy ? kPhases.begin() : phase + 1, kPhases.end(),
                             [&](Phase own) { return phases_[vertex].has(own); });
        list_turns(vertex, *phase, first_copy, arcs);
    });
    turns_ = {};
    first_copy = decltype(first_copy){};
    zoned.graph = Graph::from_out_lists(std::move(out));
    return zoned;
}

}  // namespace chemin

#include "import/roads/zones.hpp"

#include <cassert>

namespace chemin {
namespace {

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

/// Calls `visit(vertex, direction)` for the vertices that the main network reaches in that direction only by leaving
/// the roads that are `is_free`. The main network is the largest free part of a vertex's strong component or, for roads
/// that connect in only one direction, of its weak component.
void for_each_enclosed(const Graph& whole, const Partition& strong, std::vector<std::int64_t> lengths, auto is_free,
                       auto visit) {
    for (const VertexId vertex : whole.vertices()) lengths[vertex.value] *= is_free(vertex) ? 1 : 0;
    const Graph free = subgraph(whole, [&](VertexId tail, VertexId head) { return is_free(tail) && is_free(head); });
    const Partition free_parts = strong_components(free);
    const Partition weak = weak_components(whole);
    for (const Partition* groups : {&strong, &weak}) {
        const auto main_parts = largest_parts(free_parts, *groups, lengths);
        Marks main;
        for (const VertexId vertex : whole.vertices())
            main.push_back(free_parts.of[vertex] == main_parts[groups->of[vertex]]);
        for (const Direction direction : kDirections) {
            const Marks at_all = mark_reachable(main, whole, direction, *groups);
            const Marks freely = mark_reachable(main, free, direction, *groups);
            for (const VertexId vertex : whole.vertices()) {
                if (at_all[vertex] && !freely[vertex]) visit(vertex, direction);
            }
        }
    }
}

}  // namespace

ZoneSeparator::ZoneSeparator(const TurnGraph& turns, const RoadPlan& plan)
    : turns_{turns}, plan_{plan}, phases_(turns.graph.vertex_count()) {
    for (const VertexId vertex : phases_.ids()) {
        if (plan.roads.traits(turns.directed_edge_of[vertex]).has(Trait::destination_only)) {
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

void ZoneSeparator::find_enclosed(const Graph& usable, const Partition& strong) {
    assert(strong.of.size() == phases_.size() && usable.vertex_count() == phases_.size());
    const auto lengths = [&] {
        std::vector<std::int64_t> all;
        all.reserve(phases_.size());
        for (const DirectedEdge directed : turns_.directed_edge_of) all.push_back(plan_.roads.length(directed).count);
        return all;
    };
    const auto is_free = [&](VertexId vertex) { return is_public(vertex); };
    const auto enclose = [&](VertexId vertex, Direction direction) {
        phases_[vertex].set(direction == Direction::forward ? Phase::entering : Phase::leaving);
    };
    if (has_public_ferries_) {
        // Each shore has a main network of its own, or an island would be the zone of its ferry's terminal.
        const Graph land = subgraph(
            usable, [&](VertexId tail, VertexId head) { return !is_public_ferry(tail) && !is_public_ferry(head); });
        for_each_enclosed(land, strong_components(land), lengths(), is_free, enclose);
    } else {
        for_each_enclosed(usable, strong, lengths(), is_free, enclose);
    }
    if (plan_.through_limits.empty()) return;
    const Graph public_roads =
        subgraph(usable, [&](VertexId tail, VertexId head) { return is_public(tail) && is_public(head); });
    for_each_enclosed(
        public_roads, strong_components(public_roads), lengths(),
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

ZonedGraph ZoneSeparator::separate() const {
    ZonedGraph zoned;
    IdVector<VertexId, VertexId> first_copy;
    first_copy.reserve(phases_.size());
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

    // An earlier phase allows all that a later one does, so each turn leads to the head's earliest copy that is not
    // earlier than the tail's. If that copy has a limit for through traffic, the turn leads to the next as well.
    std::vector<Link> links;
    links.reserve(2 * turns_.graph.arc_count());  // What is not used takes no memory, and growing would copy.
    const auto link = [&](VertexId tail, Arc turn, Phase earliest) {
        VertexId head = first_copy[turn.other];
        for (const Phase phase : kPhases) {
            if (!phases_[turn.other].has(phase)) continue;
            if (phase >= earliest) links.push_back({tail, head, turn.cost});
            if (phase >= earliest && (phase != Phase::through || through_limit(turn.other) == nullptr)) return;
            ++head.value;
        }
    };
    for (const VertexId vertex : phases_.ids()) {
        VertexId tail = first_copy[vertex];
        for (const Phase phase : kPhases) {
            if (!phases_[vertex].has(phase)) continue;
            for (const Arc turn : turns_.graph.out[vertex]) {
                // A ferry's passengers are the customers of its terminals: there one zone is entered, and the next
                // left.
                const bool restarts = has_public_ferries_ &&
                                      (is_public_ferry(vertex) ? !is_public_ferry(turn.other) &&
                                                                     needs_terminal_lanes(vertex, Direction::forward)
                                                               : needs_terminal_lanes(turn.other, Direction::backward));
                link(tail, turn, restarts ? Phase::leaving : phase);
            }
            ++tail.value;
        }
    }
    zoned.graph = Graph::from_links(zoned.directed_edge_of.size(), std::move(links));
    return zoned;
}

}  // namespace chemin

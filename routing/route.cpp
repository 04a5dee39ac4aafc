#include "routing/route.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {
namespace {

/// Extends `leg` by `next`. Where they meet in the middle of a road, their two traversals become one.
void append(Leg& leg, const Leg& next) {
    if (next.used == Quantities{}) return;
    if (leg.used == Quantities{}) leg.traversals.clear();
    std::span<const Traversal> added = next.traversals;
    if (!leg.traversals.empty() && leg.traversals.back().directed == added.front().directed &&
        leg.traversals.back().to == added.front().from && leg.traversals.back().walk == nullptr &&
        added.front().walk == nullptr) {
        leg.traversals.back().vertex = added.front().vertex;
        leg.traversals.back().to = added.front().to;
        added = added.subspan(1);
    }
    leg.traversals.insert(leg.traversals.end(), added.begin(), added.end());
    leg.walks.insert(leg.walks.end(), next.walks.begin(), next.walks.end());
    leg.used += next.used;
    leg.timed = {};
}

bool has_length(const SquareWalk* walk) { return walk != nullptr && walk->line.size() > 1; }

const SquareWalk* store_walk(Leg& leg, const SquareWalk& walk) {
    return leg.walks.emplace_back(std::make_shared<const SquareWalk>(walk)).get();
}

/// A directed edge of the square that starts where `road` does, to name a walk after. It is `road` itself only if there
/// is no other, since the turn between the two would then read as a U-turn.
DirectedEdge square_beside(const Roads& roads, DirectedEdge road) {
    for (const DirectedEdge exit : roads.exits[roads.start(road)]) {
        if (exit != road && roads.traits(exit).has(Trait::square) && roads.is_open(exit) &&
            roads.is_open(exit.reversed()))
            return exit;
    }
    return road;
}

void add_walks(const Roads& roads, Leg& leg, const SquareWalk* before, const SquareWalk* after) {
    if (has_length(before)) {
        const DirectedEdge directed = square_beside(roads, leg.traversals.front().directed).reversed();
        const Length end = roads.length(directed);
        const VertexId vertex = roads.is_open(directed) ? roads.first_vertex[directed] : leg.traversals.front().vertex;
        leg.traversals.insert(leg.traversals.begin(), {vertex, directed, end, end, {}, {}, store_walk(leg, *before)});
    }
    if (has_length(after)) {
        const DirectedEdge directed = square_beside(roads, leg.traversals.back().directed.reversed());
        leg.traversals.push_back({leg.traversals.back().vertex, directed, {}, {}, {}, {}, store_walk(leg, *after)});
    }
}

}  // namespace

Leg make_leg(const LiveNetwork& network, Position from, std::span<const VertexId> path, Position to) {
    assert(path.empty() ? is_ahead(from, to) : path.back() == to.vertex);
    const LiveRoads& roads = *network.roads;
    if (from.at == Length{} && !path.empty()) path = path.subspan(1);

    // The roads of a path are scattered in memory. Asking for them all first lets the cache misses overlap.
    const Graph& graph = network.graph();
    for (const VertexId vertex : path) {
        roads.prefetch(roads.directed_edge_of[vertex]);
        graph.out.prefetch(vertex);
    }
    Leg leg;
    leg.traversals.reserve(path.size() + 1);
    const DirectedEdge first = roads.directed_edge_of[from.vertex];
    leg.traversals.push_back({from.vertex, first, from.at, roads.length(first), {}, {}});
    for (const VertexId vertex : path) {
        const Traversal& last = leg.traversals.back();
        const DirectedEdge directed = roads.directed_edge_of[vertex];
        const Duration turn{graph.cost_of_arc(last.vertex, vertex)};
        leg.traversals.push_back(
            {vertex, directed, {}, roads.length(directed), turn, roads.charge_after(last.directed)});
    }
    leg.traversals.back().to = to.at;
    if (!path.empty() && from.at == roads.length(first)) leg.traversals.erase(leg.traversals.begin());
    add_walks(roads, leg, from.walk, to.walk);
    for (const Traversal& traversal : leg.traversals) leg.used += traversal.used(roads);
    return leg;
}

Leg standing_leg(const Roads& roads, const Snap& snap) {
    Snap on_edge = snap;
    on_edge.junction = {};
    on_edge.square_access = {};
    const Position position = departures(roads, on_edge).front();
    return {{{position.vertex, roads.directed_edge_of[position.vertex], position.at, position.at, {}, {}}}, {}};
}

Leg walking_leg(const Roads& roads, const Snap& snap, const SquareWalk& walk) {
    Leg leg = standing_leg(roads, snap);
    if (has_length(&walk)) leg.traversals.front().walk = store_walk(leg, walk);
    leg.used = walk.used;
    return leg;
}

void keep_waypoints(Route& route, std::span<const std::size_t> kept) {
    assert(!kept.empty() && kept.front() == 0 && kept.back() == route.legs.size() && std::ranges::is_sorted(kept));
    Route merged{{route.snaps.front()}, {}, route.departure};
    for (std::size_t i = 1; i < kept.size(); ++i) {
        Leg whole = std::move(route.legs[kept[i - 1]]);
        for (std::size_t part = kept[i - 1] + 1; part < kept[i]; ++part) append(whole, route.legs[part]);
        merged.legs.push_back(std::move(whole));
        merged.snaps.push_back(route.snaps[kept[i]]);
    }
    route = std::move(merged);
}

[[gnu::flatten]] void extend_line(std::vector<Coordinate>& line, const Roads& roads,
                                  std::span<const Traversal> traversals, Coordinate end) {
    assert(!line.empty());
    prefetch_points(roads, traversals);
    for (const Traversal& traversal : traversals) {
        if (traversal.walk != nullptr) {
            line.insert(line.end(), traversal.walk->line.begin() + 1, traversal.walk->line.end());
            continue;
        }
        const Shape shape{roads, traversal.directed};
        if (traversal.from == Length{} && traversal.to == roads.length(traversal.directed)) {
            shape.append_points(1, shape.size(), line);
            continue;
        }
        const std::size_t first = shape.segment_from(traversal.from) + 1;
        shape.append_points(first, std::max(first, shape.segment_to(traversal.to) + 1), line);
        line.push_back(shape.point_at(traversal.to));
    }
    line.back() = end;
}

std::vector<Coordinate> line_of_leg(const Roads& roads, const Route& route, std::size_t leg) {
    std::vector<Coordinate> line{route.snaps[leg].location};
    extend_line(line, roads, route.legs[leg].traversals, route.snaps[leg + 1].location);
    return line;
}

std::vector<Coordinate> line_of(const Roads& roads, const Route& route) {
    std::vector<Coordinate> line{route.snaps.front().location};
    line.reserve(1024);
    for (std::size_t i = 0; i < route.legs.size(); ++i)
        extend_line(line, roads, route.legs[i].traversals, route.snaps[i + 1].location);
    return line;
}

}  // namespace chemin

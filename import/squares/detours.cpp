#include "import/squares/detours.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include "graph/algorithms/search_tree.hpp"

namespace chemin {
namespace {

using Turn = std::pair<VertexId, VertexId>;

/// The outlines and chords of the squares that have a mesh. A waypoint on one of these steps into its square, so a
/// route uses them only from end to end.
IdVector<EdgeId, bool> edges_on_meshes(const Roads& roads) {
    IdVector<EdgeId, bool> is_on_mesh(roads.edges.size());
    for (const SquareId square : roads.squares->all.ids()) {
        const std::span<const Corner> corners = roads.squares->corners[square];
        std::set<std::pair<std::int32_t, std::int32_t>> places;
        for (const Corner& corner : corners) places.emplace(corner.place.x, corner.place.y);
        const auto is_corner = [&](Coordinate place) { return places.contains({place.x, place.y}); };
        for (const Corner& corner : corners) {
            if (!corner.junction.valid()) continue;
            for (const DirectedEdge exit : roads.exits[corner.junction]) {
                if (roads.traits(exit).has(Trait::square) &&
                    std::ranges::all_of(Shape{roads, exit}.points(), is_corner))
                    is_on_mesh[exit.edge()] = true;
            }
        }
    }
    return is_on_mesh;
}

bool uses_no_more(const Quantities& part, const Quantities& whole) {
    bool is_within = true;
    Quantities::each([&](std::int64_t a, std::int64_t b) { is_within &= a <= b; }, part, whole);
    return is_within;
}

/// For two edges of a square in a row, looks for a witness as the contraction of a hierarchy does: a better way across
/// the square between their far ends.
class DetourFinder {
public:
    explicit DetourFinder(const Network& network)
        : roads_{*network.roads}, graph_{network.graph}, is_free_(roads_.exits.size()), used_(roads_.exits.size()) {
        for (const JunctionId junction : is_free_.ids()) is_free_[junction] = lets_all_pass(junction);
    }

    /// The turns at crowded junctions that have a witness, and lead onto or off a chord.
    std::set<Turn> find() {
        const IdVector<EdgeId, bool> is_on_mesh = edges_on_meshes(roads_);
        std::set<Turn> detours;
        for (const VertexId tail : graph_.vertices()) {
            const DirectedEdge first = roads_.directed_edge_of[tail];
            if (!is_on_mesh[first.edge()] || !roads_.is_crowded(roads_.end(first)) || !is_free_[roads_.start(first)])
                continue;
            start_search(first);
            for (const Arc turn : graph_.out[tail]) {
                const DirectedEdge second = roads_.directed_edge_of[turn.other];
                if (is_on_mesh[second.edge()] && (roads_.is_chord(first) || roads_.is_chord(second)) &&
                    is_free_[roads_.end(second)] &&
                    has_witness(roads_.end(second), roads_.quantities(first) + roads_.quantities(second)))
                    detours.emplace(tail, turn.other);
            }
        }
        return detours;
    }

private:
    /// Whether the junction is on a square, and every turn there but a U-turn is legal and costs nothing. Only then can
    /// one way between two junctions take the place of another, whatever comes before and after.
    bool lets_all_pass(JunctionId junction) const {
        const auto exits = roads_.exits[junction];
        const auto is_on_square = [&](DirectedEdge exit) { return roads_.traits(exit).has(Trait::square); };
        if (std::ranges::none_of(exits, is_on_square) || roads_.gate_at[junction].valid()) return false;
        for (const DirectedEdge back : exits) {
            for (const VertexId tail : roads_.vertices(back.reversed())) {
                for (const DirectedEdge exit : exits) {
                    if (exit == back || !roads_.is_open(exit)) continue;
                    const VertexId head = roads_.first_vertex[exit];
                    const std::optional<Arc> turn = graph_.find_arc(tail, head);
                    if (!turn || turn->cost > 0) return false;
                }
            }
        }
        return true;
    }

    void start_search(DirectedEdge first) {
        traits_ = roads_.traits(first);
        tree_.reset(is_free_.size());
        tree_.relax(VertexId{roads_.start(first).value}, 0, {});
        used_[roads_.start(first)] = {};
    }

    /// Goes on with a Dijkstra search by length, over edges that are of the same kinds as the first.
    bool has_witness(JunctionId end, const Quantities& detour) {
        const Cost longest = detour.length.count - 1;
        while (tree_.min_key() < std::min(longest + 1, tree_.cost(VertexId{end.value}))) {
            const JunctionId junction{tree_.settle().value};
            for (const DirectedEdge exit : roads_.exits[junction]) {
                const JunctionId next = roads_.end(exit);
                const Quantities used = used_[junction] + roads_.quantities(exit);
                if (roads_.traits(exit) != traits_ || !is_free_[next] ||
                    used.length.count >= tree_.cost(VertexId{next.value}))
                    continue;
                tree_.relax(VertexId{next.value}, used.length.count, {});
                used_[next] = used;
            }
        }
        return tree_.cost(VertexId{end.value}) <= longest && uses_no_more(used_[end], detour);
    }

    const Roads& roads_;
    const Graph& graph_;
    IdVector<JunctionId, bool> is_free_;
    SearchTree tree_;  ///< Its vertices stand for junctions.
    IdVector<JunctionId, Quantities> used_;
    Traits traits_;
};

/// A request with `avoid` or `bearings` can start or end in the middle of a chord. So each keeps a turn to an edge that
/// is no chord, and one from such an edge.
void spare_ways_out(const Network& network, std::set<Turn>& detours) {
    const Roads& roads = *network.roads;
    const auto is_chord = [&](VertexId vertex) { return roads.is_chord(roads.directed_edge_of[vertex]); };
    for (const VertexId chord : network.graph.vertices()) {
        if (!is_chord(chord)) continue;
        for (const Direction direction : kDirections) {
            std::vector<Turn> ways_out;
            for (const Arc arc : network.graph.arcs(chord, direction)) {
                if (is_chord(arc.other)) continue;
                ways_out.push_back(direction == Direction::forward ? Turn{chord, arc.other} : Turn{arc.other, chord});
            }
            const auto is_dropped = [&](const Turn& turn) { return detours.contains(turn); };
            if (!ways_out.empty() && std::ranges::all_of(ways_out, is_dropped)) detours.erase(ways_out.front());
        }
    }
}

}  // namespace

bool drop_detours(Network& network) {
    assert(network.roads);
    if (!network.roads->squares) return false;
    std::set<Turn> detours = DetourFinder{network}.find();
    spare_ways_out(network, detours);
    if (detours.empty()) return false;
    network.graph = subgraph(network.graph, [&](VertexId tail, VertexId head) {
        return !detours.contains({tail, head});
    });
    return true;
}

}  // namespace chemin

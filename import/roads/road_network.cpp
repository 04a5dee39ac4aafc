#include "import/roads/road_network.hpp"

#include "import/roads/zones.hpp"
#include "import/squares/open_areas.hpp"

namespace chemin {
namespace {

/// Gives each edge the rank, by length, of the longest strong component among its vertices.
void rank_components(Roads& roads, const TurnGraph& turns, const Partition& strong) {
    IdVector<ComponentId, Length> lengths(strong.count);
    for (const VertexId vertex : turns.directed_edge_of.ids())
        lengths[strong.of[vertex]] += roads.length(turns.directed_edge_of[vertex]);
    std::vector<Length> sorted = lengths;
    std::ranges::sort(sorted, std::greater{});

    IdVector<EdgeId, Edge> edges(roads.edges.begin(), roads.edges.end());
    for (Edge& edge : edges) edge.component = ComponentId::kNone;
    for (const VertexId vertex : turns.directed_edge_of.ids()) {
        const auto rank = std::ranges::lower_bound(sorted, lengths[strong.of[vertex]], std::greater{}) - sorted.begin();
        std::uint32_t& component = edges[turns.directed_edge_of[vertex].edge()].component;
        component = std::min(component, static_cast<std::uint32_t>(rank));
    }
    roads.edges = std::move(edges);
}

}  // namespace

Network build_road_network(const Extract& extract, const Profile& profile, bool crosses_squares, Notes& notes) {
    std::optional<OpenAreas> areas;
    if (crosses_squares) areas.emplace(extract, profile, notes);
    Layout layout = lay_out(extract, areas ? areas->ways() : std::span<const SyntheticWay>{}, profile, notes);
    Roads& roads = layout.roads;
    if (areas) roads.squares = areas->squares(layout);
    Network network;
    network.name = profile.name;
    if (roads.edges.empty()) return network;

    const TurnGraph turns = build_turn_graph(layout, find_bans(extract, layout, profile, notes), profile.turns);
    const Partition strong = strong_components(turns.graph);
    rank_components(roads, turns, strong);
    ZonedGraph zoned = separate_zones(turns, strong, roads);

    std::vector<VertexId> first_vertex;
    std::vector<Coordinate> places;
    for (const VertexId vertex : zoned.directed_edge_of.ids()) {
        first_vertex.resize(index_of(zoned.directed_edge_of[vertex]) + 1, vertex);
        places.push_back(roads.start_point(zoned.directed_edge_of[vertex]));
    }
    first_vertex.resize(2 * roads.edges.size() + 1, VertexId{zoned.directed_edge_of.size()});
    roads.first_vertex = std::move(first_vertex);
    roads.directed_edge_of = std::move(zoned.directed_edge_of);
    roads.steps_to_leaving = std::move(zoned.steps_to_leaving);

    network.graph = std::move(zoned.graph);
    network.places = std::move(places);
    network.roads = std::move(roads);
    return network;
}

}  // namespace chemin

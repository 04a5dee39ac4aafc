#include "import/roads/road_network.hpp"

#include "import/roads/zones.hpp"
#include "import/squares/detours.hpp"
#include "import/squares/open_areas.hpp"

namespace chemin {
namespace {

/// Gives each edge the rank, by length, of the longest strong component among its vertices. Nothing else may
/// share the edges.
void rank_components(Roads& roads, const TurnGraph& turns, const Partition& strong) {
    IdVector<ComponentId, Length> lengths(strong.count);
    for (const VertexId vertex : turns.directed_edge_of.ids())
        lengths[strong.of[vertex]] += roads.length(turns.directed_edge_of[vertex]);
    std::vector<Length> sorted = lengths;
    std::ranges::sort(sorted, std::greater{});

    const std::span<Edge> edges = *roads.edges.reclaim();
    for (Edge& edge : edges) edge.component = ComponentId::kNone;
    for (const VertexId vertex : turns.directed_edge_of.ids()) {
        const auto rank = std::ranges::lower_bound(sorted, lengths[strong.of[vertex]], std::greater{}) - sorted.begin();
        std::uint32_t& component = edges[turns.directed_edge_of[vertex].edge().value].component;
        component = std::min(component, static_cast<std::uint32_t>(rank));
    }
}

}  // namespace

RoadPlan plan_roads(const Extract& extract, const Profile& profile, bool crosses_squares, SharedTables& shared,
                    Notes& notes) {
    std::optional<OpenAreas> areas;
    if (crosses_squares) areas.emplace(extract, profile, notes);
    Layout layout = lay_out(extract, areas ? areas->ways() : std::span<const SyntheticWay>{}, profile, shared, notes);
    if (layout.roads.edges.empty()) return {};
    if (areas) layout.roads.squares = areas->squares(layout);
    std::vector<Ban> bans = find_bans(extract, layout, profile, notes);
    return {std::move(layout.roads), std::move(layout.junction_rules), std::move(bans)};
}

Network connect_roads(RoadPlan plan, const Profile& profile) {
    Roads& roads = plan.roads;
    ZonedGraph zoned = [&] {
        const TurnGraph turns = build_turn_graph(plan, profile.turns);
        const Partition strong = strong_components(turns.graph);
        rank_components(roads, turns, strong);
        return separate_zones(turns, strong, roads);
    }();

    std::vector<VertexId> first_vertex;
    first_vertex.reserve(2 * roads.edges.size() + 1);
    for (const VertexId vertex : zoned.directed_edge_of.ids())
        first_vertex.resize(index_of(zoned.directed_edge_of[vertex]) + 1, vertex);
    first_vertex.resize(2 * roads.edges.size() + 1, VertexId{zoned.directed_edge_of.size()});
    roads.first_vertex = std::move(first_vertex);
    roads.directed_edge_of = std::move(zoned.directed_edge_of);
    roads.steps_to_leaving = std::move(zoned.steps_to_leaving);

    Network network{profile.name, std::move(zoned.graph), {}, std::move(roads), {}, {}, {}};
    drop_detours(network);
    return network;
}

}  // namespace chemin

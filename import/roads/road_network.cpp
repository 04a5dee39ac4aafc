#include "import/roads/road_network.hpp"

#include <utility>

#include "import/countries/holidays.hpp"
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

/// Those that the profile's own vehicle is not too large for.
VertexSet fitting_vertices(const TurnGraph& turns, const Roads& roads) {
    const Size own = roads.own_size();
    VertexSet fits;
    for (const DirectedEdge directed : turns.directed_edge_of) fits.push_back(roads.admits(own, directed));
    for (const auto& [vertex, limit] : turns.limits) fits[vertex] = fits[vertex] && own.fits(limit);
    return fits;
}

}  // namespace

RoadPlan plan_roads(const Extract& extract, const Profile& profile, bool crosses_squares, SharedTables& shared,
                    Notes& notes, const std::function<void()>& after_tags) {
    std::optional<OpenAreas> areas;
    if (crosses_squares) areas.emplace(extract, profile, notes);
    Layout layout =
        lay_out(extract, areas ? areas->ways() : std::span<const SyntheticWay>{}, profile, shared, notes, after_tags);
    if (layout.roads.edges.empty()) return {};
    if (areas) layout.roads.squares = areas->squares(layout);
    Bans bans = find_bans(extract, layout, profile, notes);
    for (const auto& [ban, openings] : bans.at_times) {
        Edge& edge = (*layout.roads.edges.reclaim())[ban.back().edge().value];
        edge.directions[ban.back().direction()].traits.set(Trait::limited);
    }
    return {std::move(layout.roads), std::move(layout.junction_rules), std::move(layout.through_limits),
            std::move(bans),         std::move(layout.schedules),      std::move(layout.hindrances)};
}

Network connect_roads(RoadPlan plan, const Profile& profile) {
    Roads& roads = plan.roads;
    plan.hindrances = decltype(plan.hindrances){};
    TurnGraph turns = build_turn_graph(plan, profile.turns);
    const VertexSet all = all_vertices(turns.graph);
    const VertexSet fitting = fitting_vertices(turns, roads);
    rank_components(roads, turns, strong_components(turns.graph, fitting));
    ZoneSeparator zones{std::move(turns), plan};
    zones.find_enclosed(fitting);
    if (fitting != all) zones.find_enclosed(all);
    ZonedGraph zoned = std::move(zones).separate();

    std::vector<VertexId> first_vertex;
    first_vertex.reserve(2 * roads.edges.size() + 1);
    for (const VertexId vertex : zoned.directed_edge_of.ids())
        first_vertex.resize(index_of(zoned.directed_edge_of[vertex]) + 1, vertex);
    first_vertex.resize(2 * roads.edges.size() + 1, VertexId{zoned.directed_edge_of.size()});
    roads.first_vertex = std::move(first_vertex);
    roads.directed_edge_of = std::move(zoned.directed_edge_of);
    roads.limits->of_vertices = SparseArray<Size, VertexId>::of(zoned.limits);
    roads.schedules = store_schedules(zoned.gates, plan.schedules.paces);
    add_holidays(roads);
    roads.steps_to_leaving = std::move(zoned.steps_to_leaving);

    Network network{profile.name, std::move(zoned.graph), {}, std::move(roads), {}, {}, {}};
    drop_detours(network);
    return network;
}

}  // namespace chemin

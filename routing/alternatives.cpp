#include "routing/alternatives.hpp"

#include <algorithm>
#include <cassert>

#include "routing/clock/period_indexes.hpp"
#include "routing/clock/route_times.hpp"
#include "routing/route_weight.hpp"
#include "routing/search/via_finder.hpp"

namespace chemin {
namespace {

// As shares of the best route's cost: how much more an alternative may cost, how much it may share with any other
// route, and how long its plateau must be.
constexpr double kMaxExtra = 0.3;
constexpr double kMaxShared = 0.75;
constexpr double kLeastPlateau = 0.03;
/// How much more a detour may cost, as a share of the part of the best route that it replaces.
constexpr double kMaxLocalExtra = 0.6;
/// How far to each side of the via vertex the route must be optimal, as a share of the detour.
constexpr double kOptimalSpan = 0.25;
constexpr std::size_t kTriesPerRoute = 10;

Cost share_of(Cost cost, double share) { return static_cast<Cost>(static_cast<double>(cost) * share); }

/// A plateau is a run of via vertices that all give the same route; the longer it is, the more natural the route. Vias
/// with equal totals are taken to form one. This drops the vias on short plateaus, and puts cheap routes with long
/// plateaus first.
void rank_by_plateau(std::vector<Via>& vias, const Costing& costing, Cost best) {
    std::ranges::sort(vias, {}, [](const Via& via) { return std::tuple{via.total, via.before, via.vertex}; });
    std::vector<std::pair<Cost, std::span<const Via>>> plateaus;
    for (auto first = vias.cbegin(); first != vias.cend();) {
        const auto last = std::find_if(first, vias.cend(), [&](const Via& via) { return via.total != first->total; });
        const Via& end = *(last - 1);
        const Cost length = std::min(end.total, end.before + costing.passing(end.vertex)) - first->before;
        if (length >= share_of(best, kLeastPlateau)) plateaus.push_back({2 * first->total - length, {first, last}});
        first = last;
    }
    std::ranges::stable_sort(plateaus, {}, [](const auto& plateau) { return plateau.first; });

    std::vector<Via> ranked;
    for (const auto& [score, plateau] : plateaus) {
        ranked.push_back(plateau[plateau.size() / 2]);
        ranked.insert(ranked.end(), plateau.begin(), plateau.end());
    }
    vias = std::move(ranked);
}

/// Judges candidates against the routes that are accepted so far.
class AdmissibilityFilter {
public:
    AdmissibilityFilter(const Method& method, PathFinder& finder, const Leg& best)
        : method_{method}, costing_{method.costing}, finder_{finder}, best_{cost_of(costing_, best)} {
        accepted_.push_back(directed_edges_of(best));
        seen_ = accepted_.front();
    }

    /// Whether the vertex lies on the best route or on a candidate that was tried before.
    bool has_seen(VertexId vertex) const {
        return std::ranges::binary_search(seen_, costing_.roads().directed_edge_of[vertex]);
    }

    void see(const Leg& leg) {
        const std::vector<DirectedEdge> directed_edges = directed_edges_of(leg);
        seen_.insert(seen_.end(), directed_edges.begin(), directed_edges.end());
        std::ranges::inplace_merge(seen_, seen_.end() - std::ssize(directed_edges));
    }

    bool accept(const Leg& leg, VertexId via) {
        const auto is_too_alike = [&](const auto& other) { return shared(leg, other) > share_of(best_, kMaxShared); };
        if (has_loop(leg) || std::ranges::any_of(accepted_, is_too_alike)) return false;
        const Cost common = shared(leg, accepted_.front());
        const Cost detour = cost_of(costing_, leg) - common;
        if (detour > share_of(best_ - common, 1 + kMaxLocalExtra) ||
            !is_optimal_near(leg, via, share_of(detour, kOptimalSpan)))
            return false;
        accepted_.push_back(directed_edges_of(leg));
        return true;
    }

private:
    static std::vector<DirectedEdge> directed_edges_of(const Leg& leg) {
        std::vector<DirectedEdge> directed_edges;
        for (const Traversal& traversal : leg.on_roads()) directed_edges.push_back(traversal.directed);
        std::ranges::sort(directed_edges);
        return directed_edges;
    }

    Cost shared(const Leg& leg, std::span<const DirectedEdge> other) const {
        std::vector<Traversal> common;
        Quantities used;
        for (const Traversal& traversal : leg.on_roads()) {
            if (std::ranges::binary_search(other, traversal.directed))
                used += common.emplace_back(traversal).used(costing_.roads());
        }
        return cost_of(costing_, common, used);
    }

    bool has_loop(const Leg& leg) const {
        std::vector<JunctionId> junctions;
        for (const Traversal& traversal : leg.on_roads()) {
            if (traversal.from == Length{}) junctions.push_back(costing_.roads().start(traversal.directed));
        }
        std::ranges::sort(junctions);
        return std::ranges::adjacent_find(junctions) != junctions.end();
    }

    /// The T-test of Abraham et al. for local optimality. The parts before and after `via` are shortest paths already,
    /// so one search across it, from `span` before to `span` after, is enough.
    bool is_optimal_near(const Leg& leg, VertexId via, Cost span) const {
        const std::span<const Traversal> traversals = leg.on_roads();
        const auto step = [&](std::size_t i) {
            const Arc turn = *costing_.graph().find_arc(traversals[i].vertex, traversals[i + 1].vertex);
            return costing_.passing(traversals[i].vertex) + costing_.turning(turn);
        };
        auto first =
            static_cast<std::size_t>(std::ranges::find(traversals, via, &Traversal::vertex) - traversals.begin());
        std::size_t last = first;
        BothWays<Cost> covered;
        // A road belongs to the window if its middle does.
        while (first > 0 && traversals[first - 1].from == Length{} && covered.backward + step(first - 1) / 2 < span)
            covered.backward += step(--first);
        while (last + 1 < traversals.size() && covered.forward + step(last) / 2 < span) covered.forward += step(last++);
        const Seed from{traversals[first].vertex};
        const Seed to{traversals[last].vertex};
        return finder_.search(method_, {{&from, 1}, {&to, 1}}) >= covered.backward + covered.forward;
    }

    const Method& method_;
    const Costing& costing_;
    PathFinder& finder_;
    Cost best_;
    std::vector<std::vector<DirectedEdge>> accepted_;
    std::vector<DirectedEdge> seen_;
};

/// `finish(route)` readies a candidate, and tells whether it can be driven.
std::vector<Route> find_among_vias(const Method& method, PathFinder& finder, const Route& best, std::size_t count,
                                   const std::function<bool(Route&)>& finish) {
    const Costing& costing = method.costing;
    const std::vector<Terminal> starts = source_terminals(costing, best.snaps.front());
    const std::vector<Terminal> ends = target_terminals(costing, best.snaps.back());
    const std::vector<Seed> sources = seeds_of(starts);
    const std::vector<Seed> targets = seeds_of(ends);
    const Cost least = cost_of(costing, best.legs.front());
    std::vector<Via> vias = find_vias(method, finder, {sources, targets}, share_of(least, 1 + kMaxExtra));
    rank_by_plateau(vias, costing, least);

    const auto route_through = [&](const Seed& via) -> std::optional<Route> {
        if (finder.search(method, {sources, {&via, 1}}) == kInfinity) return std::nullopt;
        const std::span<const VertexId> before = finder.path();
        std::vector<VertexId> path(before.begin(), before.end() - 1);
        if (finder.search(method, {{&via, 1}, targets}) == kInfinity) return std::nullopt;
        std::ranges::copy(finder.path(), std::back_inserter(path));
        Route route{best.snaps, {}};
        route.legs.push_back(make_leg(costing.network(), cheapest_at(starts, path.front()).position, path,
                                      cheapest_at(ends, path.back()).position));
        return route;
    };
    AdmissibilityFilter filter{method, finder, best.legs.front()};
    std::vector<Route> routes;
    std::size_t tries = 0;
    for (const Via& via : vias) {
        if (routes.size() == count || tries == count * kTriesPerRoute) break;
        if (filter.has_seen(via.vertex)) continue;
        ++tries;
        std::optional<Route> route = route_through({via.vertex});
        if (!route) continue;
        filter.see(route->legs.front());
        if (finish(*route) && filter.accept(route->legs.front(), via.vertex)) routes.push_back(std::move(*route));
    }
    std::ranges::stable_sort(routes, {}, [&](const Route& route) { return cost_of(costing, route.legs.front()); });
    return routes;
}

}  // namespace

std::vector<Route> find_alternatives(const Method& method, PathFinder& finder, const Route& best, std::size_t count) {
    assert(best.legs.size() == 1);
    const Costing& costing = method.costing;
    if (!costing.varies()) return find_among_vias(method, finder, best, count, [](Route&) { return true; });
    // Candidates come from the speeds at the middle of the trip, and are then driven by the clock.
    const Instant middle = best.departure.value() + Duration{best.used().duration.count / 2};
    const Costing during =
        costing.during(Phase::from(costing.roads(), *costing.clock(), middle, Direction::forward).period);
    const Cost most = share_of(cost_of(costing, best.legs.front()), 1 + kMaxExtra);
    return find_among_vias(method_during(method, during), finder, best, count, [&](Route& route) {
        return drive_by_clock(costing, route) && cost_of(costing, route.legs.front()) <= most;
    });
}

}  // namespace chemin

#include "routing/snapping/fallbacks.hpp"

#include <cassert>

namespace chemin {

bool Fallbacks::connects(const Method& method, std::span<const Position> from, Position to) {
    if (method.costing.closes_roads()) return has_route(method, from, to);
    const LiveNetwork& network = method.costing.network();
    if (!method.costing.allows(to.vertex)) return false;
    sources_.clear();
    for (const Position start : from) {
        if (is_ahead(start, to)) return true;
        if (!method.costing.allows(start.vertex)) continue;
        for (const Arc& turn : network.graph().out[start.vertex]) sources_.push_back({turn.other});
    }
    const Seed target{to.vertex};
    return reachability_.connects(network.stored.components, {sources_, {&target, 1}});
}

bool Fallbacks::has_route(const Method& method, std::span<const Position> from, Position to) {
    const Costing& costing = method.costing;
    sources_.clear();
    for (const Position start : from) {
        if (is_ahead(start, to) && drive_along(costing, start, to)) return true;
        for_each_source(costing, start,
                        [&](VertexId vertex, Cost, const Quantities&) { sources_.push_back({vertex}); });
    }
    const Seed target{to.vertex};
    return drive_into(costing, to) && finder_.search(method, {sources_, {&target, 1}}) < kInfinity;
}

bool Fallbacks::connects(const Method& method, std::span<const Snap> snaps, bool continue_straight) {
    assert(!snaps.empty());
    const Roads& roads = method.costing.roads();
    std::vector<Position> reached = departures(roads, snaps.front());
    for (std::size_t i = 1; i < snaps.size(); ++i) {
        if (snaps[i].is_at(snaps[i - 1])) continue;
        std::vector<Position> next = arrivals(roads, snaps[i]);
        std::erase_if(next, [&](Position to) { return !connects(method, reached, to); });
        if (next.empty()) return false;
        for (Position& position : next) position.vertex = roads.after_stop(position.vertex);
        reached = continue_straight ? std::move(next) : departures(roads, snaps[i]);
    }
    return true;
}

std::optional<std::vector<Snap>> Fallbacks::choose(const Method& method, std::span<const SnapCandidates> candidates,
                                                   bool continue_straight) {
    assert(!candidates.empty());
    struct Option {
        double total_metres = std::numeric_limits<double>::infinity();
        std::size_t previous = 0;
    };
    // Dynamic programming: for each candidate, the best choices for the waypoints up to its own.
    std::vector<std::array<Option, 2>> best(candidates.size());
    for (const std::size_t chosen : {0U, 1U}) best[0][chosen].total_metres = candidates[0][chosen].metres_away;
    for (std::size_t i = 1; i < candidates.size(); ++i) {
        for (const auto& [previous, chosen] : {std::pair{0U, 0U}, {0U, 1U}, {1U, 0U}, {1U, 1U}}) {
            const double total_metres = best[i - 1][previous].total_metres + candidates[i][chosen].metres_away;
            if (total_metres < best[i][chosen].total_metres &&
                connects(method, std::array{candidates[i - 1][previous], candidates[i][chosen]}, false)) {
                best[i][chosen] = {total_metres, previous};
            }
        }
    }

    std::vector<Snap> snaps(candidates.size());
    std::size_t chosen = best.back()[1].total_metres < best.back()[0].total_metres ? 1 : 0;
    for (std::size_t i = candidates.size(); i-- > 0; chosen = best[i][chosen].previous)
        snaps[i] = candidates[i][chosen];
    if (connects(method, snaps, continue_straight)) return snaps;

    // The legs do not combine, as when a via point cannot be left in the direction in which it is reached. As a last
    // resort, every waypoint takes its fallback.
    std::ranges::transform(candidates, snaps.begin(), [](const SnapCandidates& choice) { return choice[1]; });
    return connects(method, snaps, continue_straight) ? std::optional{snaps} : std::nullopt;
}

}  // namespace chemin

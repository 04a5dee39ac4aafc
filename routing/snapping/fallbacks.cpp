#include "routing/snapping/fallbacks.hpp"

namespace chemin {

bool Fallbacks::connects(const LiveNetwork& network, std::span<const Position> from, Position to) {
    sources_.clear();
    for (const Position start : from) {
        if (is_ahead(start, to)) return true;
        for (const Arc& turn : network.graph().out[start.vertex]) sources_.push_back({turn.other});
    }
    const Seed target{to.vertex};
    return reachability_.connects(network.stored.components, {sources_, {&target, 1}});
}

bool Fallbacks::connects(const LiveNetwork& network, std::span<const Snap> snaps, bool continue_straight) {
    const Roads& roads = *network.roads;
    std::vector<Position> reached = departures(roads, snaps.front());
    for (std::size_t i = 1; i < snaps.size(); ++i) {
        if (snaps[i].is_at(snaps[i - 1])) continue;
        std::vector<Position> next = arrivals(roads, snaps[i]);
        std::erase_if(next, [&](Position to) { return !connects(network, reached, to); });
        if (next.empty()) return false;
        for (Position& position : next) position.vertex = roads.after_stop(position.vertex);
        reached = continue_straight ? std::move(next) : departures(roads, snaps[i]);
    }
    return true;
}

std::optional<std::vector<Snap>> Fallbacks::choose(const LiveNetwork& network,
                                                   std::span<const SnapCandidates> candidates, bool continue_straight) {
    struct Option {
        double strayed = std::numeric_limits<double>::infinity();
        std::size_t previous = 0;
    };
    std::vector<std::array<Option, 2>> best(candidates.size());
    for (const std::size_t own : {0U, 1U}) best[0][own].strayed = candidates[0][own].metres_away;
    for (std::size_t i = 1; i < candidates.size(); ++i) {
        for (const auto& [previous, own] : {std::pair{0U, 0U}, {0U, 1U}, {1U, 0U}, {1U, 1U}}) {
            const double strayed = best[i - 1][previous].strayed + candidates[i][own].metres_away;
            if (strayed < best[i][own].strayed &&
                connects(network, std::array{candidates[i - 1][previous], candidates[i][own]}, false)) {
                best[i][own] = {strayed, previous};
            }
        }
    }

    std::vector<Snap> snaps(candidates.size());
    std::size_t own = best.back()[1].strayed < best.back()[0].strayed ? 1 : 0;
    for (std::size_t i = candidates.size(); i-- > 0; own = best[i][own].previous) snaps[i] = candidates[i][own];
    if (connects(network, snaps, continue_straight)) return snaps;

    // Each leg was possible alone, but a via point cannot be left in the direction in which it is reached.
    std::ranges::transform(candidates, snaps.begin(), [](const SnapCandidates& choice) { return choice[1]; });
    return connects(network, snaps, continue_straight) ? std::optional{snaps} : std::nullopt;
}

}  // namespace chemin

#include "routing/fallbacks.hpp"

namespace chemin {

bool Fallbacks::connects(const Network& network, std::span<const Position> from, Position to) {
    sources_.clear();
    for (const Position start : from) {
        if (is_ahead(start, to)) return true;
        for (const Arc& turn : network.graph.out[start.vertex]) sources_.push_back({turn.other});
    }
    const Seed target{to.vertex};
    return reachability_.connects(network.components, {sources_, {&target, 1}});
}

bool Fallbacks::connects(const Network& network, std::span<const Spot> spots, bool continue_straight) {
    const Roads& roads = *network.roads;
    std::vector<Position> reached = departures(roads, spots.front());
    for (std::size_t i = 1; i < spots.size(); ++i) {
        if (spots[i].is_at(spots[i - 1])) continue;
        std::vector<Position> next = arrivals(roads, spots[i]);
        std::erase_if(next, [&](Position to) { return !connects(network, reached, to); });
        if (next.empty()) return false;
        for (Position& position : next) position.vertex = roads.after_stop(position.vertex);
        reached = continue_straight ? std::move(next) : departures(roads, spots[i]);
    }
    return true;
}

std::optional<std::vector<Spot>> Fallbacks::choose(const Network& network, std::span<const Choices> choices,
                                                   bool continue_straight) {
    struct Option {
        double strayed = std::numeric_limits<double>::infinity();
        std::size_t previous = 0;
    };
    std::vector<std::array<Option, 2>> best(choices.size());
    for (const std::size_t own : {0U, 1U}) best[0][own].strayed = choices[0][own].metres_away;
    for (std::size_t i = 1; i < choices.size(); ++i) {
        for (const auto& [previous, own] : {std::pair{0U, 0U}, {0U, 1U}, {1U, 0U}, {1U, 1U}}) {
            const double strayed = best[i - 1][previous].strayed + choices[i][own].metres_away;
            if (strayed < best[i][own].strayed &&
                connects(network, std::array{choices[i - 1][previous], choices[i][own]}, false)) {
                best[i][own] = {strayed, previous};
            }
        }
    }

    std::vector<Spot> spots(choices.size());
    std::size_t own = best.back()[1].strayed < best.back()[0].strayed ? 1 : 0;
    for (std::size_t i = choices.size(); i-- > 0; own = best[i][own].previous) spots[i] = choices[i][own];
    if (connects(network, spots, continue_straight)) return spots;

    // Each leg was possible alone, but a via point cannot be left in the direction in which it is reached.
    std::ranges::transform(choices, spots.begin(), [](const Choices& choice) { return choice[1]; });
    return connects(network, spots, continue_straight) ? std::optional{spots} : std::nullopt;
}

}  // namespace chemin

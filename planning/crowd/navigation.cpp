#include "planning/crowd/navigation.hpp"

#include <algorithm>

namespace chemin::crowd {

void Navigation::find_routes(std::span<Walker> walkers) {
    for (Walker& walker : walkers) {
        if (walker.route.empty() || walker.is_lost) ask(walker, std::numeric_limits<double>::infinity());
    }
    answer_queries();
}

void Navigation::avoid_jams(std::span<Walker> walkers) {
    // If all thought again at once, they would only move the jam.
    constexpr double kShareThatThinks = 0.2;
    constexpr double kWorthADetour = 4;
    for (const Walker& walker : walkers) wayfinder_.count(walker.place, walker.hold_up);
    wayfinder_.update_costs();
    for (Walker& walker : walkers) {
        if (!random_.chance(kShareThatThinks)) continue;
        const double cost = wayfinder_.cost_of_line(walker.place, floor_.middle(walker.route[walker.target])) +
                            wayfinder_.cost(walker.route_ahead());
        // A long wait is guessed less well, so a detour must then promise more.
        const double to_beat = cost - kWorthADetour - 0.1 * (cost - walker.remaining());
        if (to_beat > walker.remaining()) ask(walker, to_beat);
    }
    answer_queries();
}

/// A wide disc can stand in a cell in whose middle it would not fit. Its route then begins beside that.
void Navigation::ask(Walker& walker, double cost_to_beat) {
    VertexId nearest;
    const auto distance = [&](VertexId cell) { return length(floor_.middle(cell) - walker.place); };
    for (const int down : {0, -1, 1}) {
        for (const int right : {0, -1, 1}) {
            const VertexId cell = floor_.cell_at(walker.place + Vector{1.0 * right, 1.0 * down});
            if (cell.valid() && floor_.fits(cell) && (!nearest.valid() || distance(cell) < distance(nearest)))
                nearest = cell;
        }
    }
    if (nearest.valid()) queries_.push_back({&walker, nearest, cost_to_beat});
}

void Navigation::answer_queries() {
    const auto goal_of = [](const Query& query) { return query.walker->goal; };
    std::ranges::sort(queries_, {}, goal_of);
    std::vector<VertexId> cells;
    for (std::span<const Query> rest = queries_; !rest.empty(); rest = rest.subspan(cells.size())) {
        const std::span group{rest.begin(), std::ranges::upper_bound(rest, goal_of(rest.front()), {}, goal_of)};
        cells.clear();
        for (const Query& query : group) cells.push_back(query.cell);
        wayfinder_.grow_field(goal_of(group.front()), cells);
        for (const auto& [walker, cell, cost_to_beat] : group) {
            Route route = wayfinder_.field_cost(cell) < cost_to_beat ? wayfinder_.route_from(cell) : Route{};
            if (route.empty()) continue;
            walker->route = std::move(route);
            walker->target = walker->route.size() - 1;
            walker->beyond = wayfinder_.plain_length(walker->route);
            walker->is_lost = false;
        }
    }
    queries_.clear();
}

void Navigation::steer(Walker& walker) const {
    const double look_ahead = 6 * std::max(1.0, 2 * floor_.radius());
    const auto way_to = [&](std::size_t index) { return floor_.middle(walker.route[index]) - walker.place; };
    const auto is_in_sight = [&](std::size_t index) {
        return floor_.is_clear(walker.place, walker.place + way_to(index));
    };
    std::size_t target = walker.target;
    while (target > 0 && length(way_to(target)) < look_ahead &&
           (is_in_sight(target - 1) || length(way_to(target)) < 0.1))
        --target;
    if (target == walker.target) {
        // One who has been pushed round a corner mostly still sees an earlier cell.
        const std::size_t end = std::min(walker.route.size(), target + static_cast<std::size_t>(2 * look_ahead));
        while (target < end && !is_in_sight(target)) ++target;
        walker.is_lost = target == end;
        if (walker.is_lost) target = walker.target;
    }
    const auto [first, last] = std::minmax(target, walker.target);
    const double between = wayfinder_.plain_length(std::span{walker.route}.subspan(first, last - first + 1));
    walker.beyond += target < walker.target ? -between : between;
    walker.target = target;
    const Vector way = way_to(target);
    walker.heading = way * (1 / std::max(length(way), 1e-9));
    walker.to_target = length(way);
}

}  // namespace chemin::crowd

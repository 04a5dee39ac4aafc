#include "routing/clock/timed_table.hpp"

#include "routing/clock/route_times.hpp"
#include "routing/clock/timed_router.hpp"
#include "routing/route_weight.hpp"

namespace chemin {
namespace {

Cell cell_of(const Costing& costing, const Leg& leg) { return Cell::of(costing, cost_of(costing, leg), leg.used); }

void find_by_pairs(const Method& method, Router& router, const TablePlaces& places, const RowSink& sink) {
    TimedRouter timed{router, method, false};
    std::vector<Cell> row;
    for (const std::size_t source : places.sources) {
        row.clear();
        for (const std::size_t target : places.targets) {
            const auto route = timed.route(std::array{places.candidates[source], places.candidates[target]});
            row.push_back(route ? cell_of(method.costing, route->legs.front()) : Cell{});
        }
        sink(row);
    }
}

/// From one snap to many, at the request's departure.
std::vector<Cell> search_row(const Costing& costing, TimedSearch& search, const Snap& from, std::span<const Snap> to,
                             std::span<const std::vector<Position>> goals) {
    const Instant departure = costing.clock()->anchor();
    const std::vector<TimedPosition> starts = at_time(departures(costing.roads(), from), departure);
    const std::vector<TimedSearch::Found> found = search.to_many({costing, Direction::forward}, starts, goals);
    std::vector<Cell> cells(to.size());
    for (std::size_t i = 0; i < to.size(); ++i) {
        const std::optional<SquareWalk> walk = walk_between(costing.roads(), from, to[i]);
        if (from.is_at(to[i])) {
            cells[i] = {.cost = 0};
        } else if (walk && cost_of(costing, &*walk) <= found[i].moment.cost) {
            cells[i] = Cell::of(costing, cost_of(costing, &*walk), walk->used);
        } else if (found[i].moment.is_reached()) {
            Leg leg =
                make_leg(costing.network(), starts[found[i].start].position, search.path(found[i]), found[i].goal);
            time_leg(costing, leg, departure);
            cells[i] = cell_of(costing, leg);
        }
    }
    return cells;
}

void find_by_rows(const Costing& costing, TimedSearch& search, const TablePlaces& places, const RowSink& sink) {
    std::vector<Snap> snaps;
    std::vector<CandidatePair> columns;  // Where each target's two candidates are among the snaps.
    for (const std::size_t target : places.targets) {
        const auto& [nearest, fallback] = places.candidates[target];
        snaps.push_back(nearest);
        columns.push_back({snaps.size() - 1, snaps.size() - (fallback.is_at(nearest) ? 1 : 0)});
        if (!fallback.is_at(nearest)) snaps.push_back(fallback);
    }
    std::vector<std::vector<Position>> goals;
    goals.reserve(snaps.size());
    for (const Snap& snap : snaps) goals.push_back(arrivals(costing.roads(), snap));

    std::vector<Cell> row(columns.size());
    for (const std::size_t source : places.sources) {
        const SnapCandidates& from = places.candidates[source];
        std::array<std::vector<Cell>, 2> searched;
        const auto cell = [&](CandidatePair pair, std::size_t column) {
            const std::size_t own = from[1].is_at(from[0]) ? 0 : pair[0];
            if (searched[own].empty()) searched[own] = search_row(costing, search, from[own], snaps, goals);
            return searched[own][columns[column][pair[1]]];
        };
        for (std::size_t column = 0; column < row.size(); ++column) {
            row[column] = cell({0, 0}, column);
            for (const CandidatePair pair : fallback_order(from, places.candidates[places.targets[column]])) {
                if (!row[column].has_route()) row[column] = cell(pair, column);
            }
        }
        sink(row);
    }
}

}  // namespace

void find_timed_table(const Method& method, Router& router, const TablePlaces& places, const RowSink& sink) {
    const Clock& clock = *method.costing.clock();
    if (goes_by_pairs(clock, method.bound_within ? places.targets.size() : kPairsPerSearch))
        return find_by_pairs(method, router, places, sink);
    find_by_rows(method.costing, router.finder().timed_search(), places, sink);
}

}  // namespace chemin

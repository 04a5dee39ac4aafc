#include "routing/table/direct_route.hpp"

#include "support/work_limit.hpp"

namespace chemin {

void try_direct(const Costing& costing, const Snap& from, const Snap& to, Cell& cell) {
    WorkLimit::spend();
    if (from.is_at(to)) cell = {.cost = 0};
    const auto offer = [&](Cost cost, const Quantities& used) {
        if (cost <= cell.cost) cell = Cell::of(costing, cost, used);
    };
    if (const auto walk = walk_between(costing.roads(), from, to)) offer(cost_of(costing, &*walk), walk->used);
    const std::vector<Position> ends = arrivals(costing.roads(), to);
    for (const Position start : departures(costing.roads(), from)) {
        for (const Position end : ends) {
            const auto used = is_ahead(start, end) ? drive_along(costing, start, end) : std::nullopt;
            if (used) offer(cost_between(costing, start, end, *used), *used);
        }
    }
}

}  // namespace chemin

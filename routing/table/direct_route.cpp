#include "routing/table/direct_route.hpp"

#include "support/sorted.hpp"
#include "support/work_limit.hpp"

namespace chemin {

void SnapsByEdge::add_neighbours(const Snap& snap, std::vector<std::size_t>& numbers) const {
    for_each_edge_at(roads_, snap, [&](EdgeId edge) {
        for (const Entry& entry : equal_range_by(entries_, edge, &Entry::first)) numbers.push_back(entry.second);
    });
    sort_unique(numbers);
}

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

#include "routing/table/pair_table.hpp"

#include "routing/table/quantity_column.hpp"
#include "support/work_limit.hpp"

namespace chemin {

bool suits_pair_queries(const Method& method, std::size_t cells, WantedValues wanted) {
    // A sweep copies the top of the hierarchy for any table, where a query looks that up in the core's table.
    constexpr std::size_t kFewCells = 25;
    return cells <= kFewCells || !method.earns_columns(carried_quantities(method.costing, wanted), cells);
}

void query_each_pair(HierarchyQuery& query, const Method& method, std::span<const Terminals> sources,
                     std::span<const Terminals> targets, WantedValues wanted, const RowSink& sink) {
    std::vector<Cell> row(targets.size());
    std::vector<VertexId> path;
    for (const Terminals& source : sources) {
        const std::vector<Seed> seeds = seeds_of(source);
        for (std::size_t column = 0; column < row.size(); ++column) {
            WorkLimit::spend(HierarchyQuery::kSteps);
            const Cost cost = query.run(*method.hierarchy, {seeds, seeds_of(targets[column])});
            row[column] = {cost, Duration{cost}, Length{cost}};
            if (cost == kInfinity || cost_tells_all(method.costing, wanted)) continue;
            path.clear();
            query.path(path);
            Quantities used = cheapest_at(source, path.front()).used + cheapest_at(targets[column], path.back()).used;
            for (std::size_t i = 1; i < path.size(); ++i) used += used_on_arc(method.costing, path[i - 1], path[i]);
            row[column] = Cell::of(method.costing, cost, used);
        }
        sink(row);
    }
}

}  // namespace chemin

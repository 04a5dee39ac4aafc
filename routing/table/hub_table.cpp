#include "routing/table/hub_table.hpp"

#include <algorithm>
#include <vector>

#include "routing/search/hub_query.hpp"
#include "support/work_limit.hpp"

namespace chemin {

void look_up_table(const HubLabels& labels, std::span<const Terminals> sources, std::span<const Terminals> targets,
                   const RowSink& sink) {
    std::vector<std::vector<Seed>> ends(targets.size());
    std::ranges::transform(targets, ends.begin(), seeds_of);
    std::vector<Cell> row(targets.size());
    for (const Terminals& source : sources) {
        WorkLimit::spend(targets.size());
        const std::vector<Seed> starts = seeds_of(source);
        std::ranges::transform(ends, row.begin(), [&](const std::vector<Seed>& end) {
            const Cost cost = hub_distance(labels, {starts, end});
            return cost < kInfinity ? Cell{cost, {cost}, {cost}} : Cell{};
        });
        sink(row);
    }
}

}  // namespace chemin

#pragma once

#include <span>

#include "graph/hub_labels.hpp"
#include "routing/position.hpp"
#include "routing/table/cell.hpp"

namespace chemin {

/// Fills a table from hub labels, which know only costs. Each cell has its cost as its duration and its length too, so
/// `cost_tells_all` must hold. A cost of `Hierarchy::kMaxDistance` or more comes out as no route.
void look_up_table(const HubLabels& labels, std::span<const Terminals> sources, std::span<const Terminals> targets,
                   const RowSink& sink);

}  // namespace chemin

#pragma once

#include "routing/clock/period_indexes.hpp"
#include "routing/table/cell_sweep.hpp"
#include "routing/table/lane_table.hpp"

namespace chemin {

/// A sweep of one batch takes about as long as this many routes on the same hierarchies.
inline constexpr std::size_t kPairsPerSweep = 56;

/// Fills a table in time from the hierarchies of periods, as `FrontierSearch` finds one route, with a near place in
/// each lane. Cells stay unsettled where that would give no answer. Routes within one road are left out.
void sweep_frontiers(PeriodIndexes& indexes, const Costing& costing, CellSweeps& sweeps, const TablePart& part,
                     WantedValues wanted);

}  // namespace chemin

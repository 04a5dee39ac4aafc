#pragma once

#include "engine/table_job.hpp"
#include "routing/snapping/waypoint.hpp"

// What the options of a table do to a row that has been found.
namespace chemin {

/// Applies `fallback_speed` and `scale_factor`. Returns the columns that had no route, and now have a straight line.
std::vector<std::size_t> adjust_row(const Costing& costing, const Request& request, const Snap& source,
                                    std::span<const Snap> destinations, std::span<Cell> cells);

/// Hands the row to the job: all of it, or what `nearest` keeps.
void hand_over_row(const TableJob& job, const Request& request, std::size_t number, std::span<const Cell> cells);

}  // namespace chemin

#pragma once

#include "engine/options/options.hpp"

#include "routing/snapping/waypoint.hpp"
#include "routing/table/cell.hpp"

// What the options of a table do to a row that has been found.
namespace chemin {

/// Applies `fallback_speed` and `scale_factor`. Returns the columns that had no route, and now have a straight line.
std::vector<std::size_t> adjust_row(const Costing& costing, const Request& request, const Snap& source,
                                    std::span<const Snap> destinations, std::span<Cell> cells);

}  // namespace chemin

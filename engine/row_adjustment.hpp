#pragma once

#include "engine/request.hpp"

namespace chemin {

/// Applies `fallback_speed` and `scale_factor` to the row of a table from `source`. Returns the columns that had no
/// route, and now have a straight line.
std::vector<std::uint32_t> adjust_row(const Costing& costing, const RequestOptions& options, const Snap& source,
                                      std::span<const Snap> destinations, std::span<Cell> cells);

}  // namespace chemin

#pragma once

#include "routing/search/method.hpp"
#include "routing/table/cell.hpp"

namespace chemin {

/// The quantity of `used` with this index, capped at `Hierarchy::kMaxDistance` as in a `QuantityColumn`.
inline std::uint32_t column_amount(Quantities used, std::size_t quantity) {
    return static_cast<std::uint32_t>(std::min<std::int64_t>(used[quantity], Hierarchy::kMaxDistance));
}

/// Adds up a quantity along each shortcut of a hierarchy of the costing's weights. With these sums, a table
/// can report lengths or prices without unpacking any path.
QuantityColumn sum_along_shortcuts(const Costing& costing, const Hierarchy& hierarchy, std::size_t quantity);

/// The indexes of the quantities that a table has to add up beside the cost.
std::vector<std::size_t> carried_quantities(const Costing& costing, WantedValues wanted);

}  // namespace chemin

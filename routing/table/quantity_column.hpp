#pragma once

#include "routing/search/method.hpp"

namespace chemin {

/// One quantity of `used`, by its index, as a column holds it. It saturates: `Hierarchy::kBeyond` stands for any more.
inline std::uint32_t column_amount(Quantities used, std::size_t quantity) {
    return static_cast<std::uint32_t>(std::min<std::int64_t>(used[quantity], Hierarchy::kBeyond));
}

/// Adds up a quantity along each shortcut of a hierarchy on `network`, which must have roads. A table carries it beside
/// the cost, and so needs to unpack no path.
QuantityColumn sum_along_shortcuts(const LiveNetwork& network, const Hierarchy& hierarchy, std::size_t quantity);

}  // namespace chemin

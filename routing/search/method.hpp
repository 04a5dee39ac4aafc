#pragma once

#include <array>
#include <functional>
#include <memory>

#include "routing/costing.hpp"
#include "routing/search/algorithm.hpp"

namespace chemin {

/// How much of one quantity, such as length, each shortcut of a hierarchy uses, capped at `Hierarchy::kMaxDistance`. It
/// is empty if all amounts are 0.
using QuantityColumn = IdVector<ShortcutId, std::uint32_t>;

/// How one request is searched: its weights, an algorithm that can serve them, and the indexes that the algorithm
/// needs. Whoever makes a method must keep the costing and the indexes alive. Threads may share it.
struct Method {
    const Costing& costing;
    Algorithm algorithm = Algorithm::dijkstra;  ///< Never `automatic`.
    double inflate = 1;                         ///< Multiplies the potential of A*.

    /// Set for `ch` and `cch` only: a hierarchy with exactly the request's weights, and its column for each index of
    /// `Quantities`.
    std::shared_ptr<const Hierarchy> hierarchy{};
    std::function<const QuantityColumn&(std::size_t)> column{};

    /// By metric: a hierarchy of the network's own weights, if one is at hand. They give `ch-potentials` its bounds.
    std::array<const Hierarchy*, kMetrics.size()> bounds{};

    /// The components that are left when closed roads are taken out. Empty where the stored ones will do. With a
    /// `hierarchy`, they must leave out exactly the roads that it does.
    std::function<const Components&()> open_components{};

    const Hierarchy* bound(Metric metric) const { return bounds[static_cast<std::size_t>(metric)]; }
};

}  // namespace chemin

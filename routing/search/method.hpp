#pragma once

#include <array>
#include <functional>
#include <memory>

#include "routing/costing.hpp"
#include "routing/search/algorithm.hpp"

namespace chemin {

/// What each shortcut of a hierarchy uses of one quantity, up to `Hierarchy::kBeyond`. It is empty if all use none.
using QuantityColumn = IdVector<ShortcutId, std::uint32_t>;

/// How one request is searched: its weights, an algorithm that can serve them, and the indexes which that needs.
/// Whoever makes it keeps those alive. Threads may share it.
struct Method {
    const Costing& costing;
    Algorithm algorithm = Algorithm::dijkstra;  ///< Never `automatic`.
    double inflate = 1;                         ///< Multiplies the potential of A*.

    /// For `ch` and `cch`: a hierarchy with exactly the request's weights, and its columns by `Quantities` index.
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

#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "graph/bound_hierarchy.hpp"
#include "graph/landmarks.hpp"
#include "routing/search/algorithm.hpp"
#include "routing/search/endpoints.hpp"
#include "routing/search/main_part.hpp"
#include "routing/weights/costing.hpp"

namespace chemin {

/// How much of one quantity, such as length, each shortcut of a hierarchy uses, capped at `Hierarchy::kMaxDistance`. It
/// is empty if all amounts are 0.
using QuantityColumn = IdVector<ShortcutId, std::uint32_t>;

/// The index of one more column, of the `ConditionBits` that each shortcut meets.
inline constexpr std::size_t kColumnOfConditions = Quantities::kCount;

class PeriodIndexes;

/// A hierarchy of other weights than the request's, as one term of a lower bound.
struct HierarchyBound {
    std::shared_ptr<const Hierarchy> hierarchy;
    double factor = 1;
    double share = 1;  ///< As in `BoundTerm`.
};

/// A lower bound from a `BoundHierarchy`, with the factor of each lane.
struct MixedBound {
    std::shared_ptr<const BoundHierarchy> hierarchy;
    BoundHierarchy::Lanes mix;
};

/// How one request is searched: its weights, an algorithm that can serve them, and the indexes that the algorithm
/// needs. Whoever makes a method must keep the costing and the profile's indexes alive. Threads may share it.
struct Method {
    const Costing& costing;
    Algorithm algorithm = Algorithm::dijkstra;  ///< Never `automatic`.
    double inflate = 1;                         ///< Multiplies the potential of A*.

    /// Set if the algorithm `needs_hierarchy`: one with exactly the request's weights, and its column for each index of
    /// `Quantities`.
    std::shared_ptr<const Hierarchy> hierarchy{};
    std::function<const QuantityColumn&(std::size_t)> column{};
    /// Whether a table of so many cells is to use these columns. They take a pass over the whole hierarchy, so those
    /// that are missing wait until the tables without them have cost as much.
    std::function<bool(std::span<const std::size_t> quantities, std::size_t cells)> earns_columns{};
    const HubLabels* hub_labels = nullptr;  ///< Set for `hub`.
    /// For `alt`: the landmarks of each `Metric` that bounds the request's weights.
    std::array<const Landmarks*, kMetrics.size()> landmarks{};

    /// For `ch-potentials`, as in `BoundMix`. A mixed bound takes the place of `bounds`.
    std::optional<MixedBound> mixed_bound{};
    std::vector<HierarchyBound> bounds{};
    std::optional<HierarchyBound> tight_bound{};
    /// For a table: about how many vertices a search from one place settles without a bound. 0 if that is not known.
    std::size_t unguided_work = 0;
    PeriodIndexes* periods = nullptr;  ///< Set for `ch-potentials` in time.

    /// The components that are left when closed roads are taken out. Empty where the stored ones will do. They leave
    /// out exactly the roads that `hierarchy` does or, without one, no road that the request may use.
    std::function<const Components&()> open_components{};
    /// Of `hierarchy` or else of the tight bound's: true only if all its shortest paths weigh less than half of what it
    /// can hold. That is quicker to learn than the components. Empty where the stored ones will do.
    std::function<bool()> has_only_short_paths{};
    std::function<const MainPart&()> main_part{};  ///< Of `hierarchy`, if that closes roads.

    const Landmarks* landmarks_of(Metric metric) const { return landmarks[static_cast<std::size_t>(metric)]; }

    /// Whether that hierarchy finds a path between these seeds if there is any.
    bool misses_no_path(Endpoints ends) const {
        const auto is_cheap = [](const Seed& seed) { return seed.cost < Hierarchy::kMaxDistance / 4; };
        return has_only_short_paths && std::ranges::all_of(ends.sources, is_cheap) &&
               std::ranges::all_of(ends.targets, is_cheap) && has_only_short_paths();
    }
};

}  // namespace chemin

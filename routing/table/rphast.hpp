#pragma once

#include <vector>

#include "routing/position.hpp"
#include "routing/search/method.hpp"
#include "routing/table/cell.hpp"
#include "routing/table/rphast_kernel.hpp"

namespace chemin {

/// Computes tables on a hierarchy by RPHAST: one sweep up from the sources and one down to the targets, over just the
/// vertices above them, for 32 sources at a time (Delling, Goldberg and Werneck, "Faster Batched Shortest Paths in Road
/// Networks", 2011).
class Rphast {
public:
    /// `method` must have a hierarchy and its columns. Sums are capped at `Hierarchy::kMaxDistance`: a cell whose cost
    /// reaches that has no route, and one whose other values do is unsettled.
    void run(const Method& method, std::span<const Terminals> sources, std::span<const Terminals> targets,
             WantedValues wanted, const RowSink& sink);

    /// The part of a hierarchy above some sources and targets, each of which is a vertex of its own.
    struct Selection {
        const BothWays<SweepPlan>* plans;  ///< They hold until the next call.
        BothWays<std::vector<std::uint32_t>> slots_of_places;
        std::size_t slot_count = 0;
    };
    Selection select(const Method& method, std::span<const Terminals> sources, std::span<const Terminals> targets);

private:
    /// For a rank that the sweeps visit: the index of its labels, and which of the two plans have it.
    struct Selected {
        std::uint32_t slot = 0;
        BothWays<bool> is_planned;
    };
    /// A quantity, such as length, that the sweeps add up along the cheapest paths.
    struct Carried {
        std::size_t quantity;
        const QuantityColumn* of_shortcut;

        std::uint32_t along(ShortcutId id) const { return of_shortcut->empty() ? 0 : (*of_shortcut)[id]; }
    };

    void start(const Method& method, std::span<const std::size_t> carried);
    /// Adds `rank` and all that it reaches by climbing to the plan for `direction`. Returns its slot.
    std::uint32_t plan_above(Rank rank, Direction direction);
    std::vector<std::uint32_t> plan_places(std::span<const Terminals> places, Direction direction);
    void seed(const Terminals& place, std::size_t lane);
    /// `slot_and_lane(column)` tells where each cell is.
    void read_row(const Costing& costing, WantedValues wanted, std::span<Cell> row, auto slot_and_lane);

    const Hierarchy* hierarchy_ = nullptr;
    IdVector<Rank, Selected> selected_;
    std::vector<Rank> touched_;
    std::uint32_t slot_count_ = 0;
    std::vector<Carried> carried_;
    BothWays<SweepPlan> plans_;
    SweepLabels labels_;
};

}  // namespace chemin

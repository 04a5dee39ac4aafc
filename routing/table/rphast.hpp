#pragma once

#include <vector>

#include "routing/position.hpp"
#include "routing/search/method.hpp"
#include "routing/table/cell.hpp"
#include "routing/table/rphast_kernel.hpp"

namespace chemin {

/// Tables on any hierarchy: one pass up from the sources and one down to the targets, over just the vertices above
/// them, for 32 sources at a time (Delling, Goldberg and Werneck, "Faster Batched Shortest Paths", 2011).
class Rphast {
public:
    /// `method` must have a hierarchy. Its sums stop at `Hierarchy::kBeyond`: a cell whose cost gets there has no
    /// route, and one whose other values do is marked as overflowed.
    void run(const Method& method, std::span<const Terminals> sources, std::span<const Terminals> targets,
             WantedValues wanted, const RowSink& sink);

private:
    struct Selected {
        std::uint32_t slot = 0;
        BothWays<bool> is_planned;
    };
    /// A quantity that travels with the costs.
    struct Carried {
        std::size_t quantity;
        const QuantityColumn* of_shortcut;

        std::uint32_t along(ShortcutId id) const { return of_shortcut->empty() ? 0 : (*of_shortcut)[id]; }
    };

    void clear();
    void choose_carried(const Method& method, WantedValues wanted);
    std::uint32_t plan_above(Rank rank, Direction direction);
    std::uint32_t plan_target(const Terminals& target);
    void seed(const Terminals& source, std::size_t lane);
    void read_row(const Costing& costing, std::span<const std::uint32_t> target_slots, std::size_t lane,
                  WantedValues wanted, std::span<Cell> row);

    const Hierarchy* hierarchy_ = nullptr;
    IdVector<Rank, Selected> selected_;
    std::vector<Rank> touched_;
    std::uint32_t slot_count_ = 0;
    std::vector<Carried> carried_;
    BothWays<SweepPlan> plans_;
    SweepLabels labels_;
};

}  // namespace chemin

#pragma once

#include "routing/clock/moment.hpp"
#include "routing/clock/period_indexes.hpp"
#include "routing/search/hierarchy_potential.hpp"
#include "routing/weights/bound_mix.hpp"

namespace chemin {

/// Where the part of a search that a hierarchy knows ends, with the least cost from there to each goal within a period.
/// A goal that is closed throughout costs infinity.
std::vector<Seed> seeds_at(const Stepper& stepper, const Period& period, std::span<const Goal> goals);

/// CH-potentials for a search in time, from hierarchies of the least weights within some hours (after Werner and Zeitz,
/// "Combining Predicted and Live Traffic with Time-Dependent A* Potentials", 2022). It depends on the vertex alone, so
/// it changes no answer.
class TimedPotential {
public:
    /// Without terms, the potential is 0.
    void aim(const PeriodBound& bound, std::span<const Seed> goals, Direction direction);

    /// Lets go of the hierarchies.
    void release();

    Cost operator()(VertexId vertex) { return sum(vertex, 0); }
    /// The part that holds at all times.
    Cost timeless(VertexId vertex) { return sum(vertex, 1); }

private:
    /// The distances to some seeds. They are kept for the next search to the same goal, as in a table's column.
    struct Memo {
        std::shared_ptr<const Hierarchy> hierarchy;
        Direction direction = Direction::forward;
        std::vector<Seed> seeds;
        HierarchyPotential potential;
        std::uint64_t last_use = 0;
    };

    Cost sum(VertexId vertex, std::size_t first) {
        double total = 0;
        for (std::size_t i = first; i < terms_.size(); ++i)
            total += terms_[i].second * static_cast<double>((*terms_[i].first)(vertex));
        return static_cast<Cost>(total);
    }

    std::vector<std::pair<HierarchyPotential*, double>> terms_;  ///< Each with its factor.
    std::array<Memo, BoundMix::kMaxTerms + 1> memos_;
    std::uint64_t uses_ = 0;
    std::vector<Seed> seeds_;
};

}  // namespace chemin

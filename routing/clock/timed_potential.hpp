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
    void aim(PeriodBound bound, std::span<const Seed> goals, Direction direction);

    Cost operator()(VertexId vertex) { return sum(vertex, 0); }
    /// The part that holds at all times.
    Cost timeless(VertexId vertex) { return sum(vertex, 1); }

private:
    Cost sum(VertexId vertex, std::size_t first) {
        double total = 0;
        for (std::size_t i = first; i < terms_.size(); ++i)
            total += terms_[i].factor * static_cast<double>(potentials_[i](vertex));
        return static_cast<Cost>(total);
    }

    std::vector<HierarchyBound> terms_;
    std::array<HierarchyPotential, BoundMix::kMaxTerms> potentials_;
    std::vector<Seed> seeds_;
};

}  // namespace chemin

#pragma once

#include "graph/algorithms/search_tree.hpp"
#include "planning/crowd/floor.hpp"

namespace chemin::crowd {

/// The cells on the way to a goal, from the goal backwards.
using Route = std::vector<VertexId>;

/// Finds ways on a floor whose cost rises where walkers are held up, as in Continuum Crowds (Treuille, Cooper and
/// Popović, 2006).
class Wayfinder {
public:
    explicit Wayfinder(const Floor& floor);

    /// Notes one walker for the next `update_costs`. `hold_up` is from 0 at full speed to 1 at a standstill.
    void count(Vector place, double hold_up);
    void update_costs();

    /// Grows the field of `goal` until it covers all of `cells`, which must not be empty.
    void grow_field(VertexId goal, std::span<const VertexId> cells);
    /// Down the last field from one of its cells. Empty if no way leads to the goal.
    Route route_from(VertexId cell) const;

    /// In cells of free walking.
    double field_cost(VertexId cell) const;
    double cost(std::span<const VertexId> route) const;
    double cost_of_line(Vector from, Vector to) const;
    double plain_length(std::span<const VertexId> route) const;

private:
    Cost step_cost(Cost length, VertexId cell) const { return length * slowness_[cell] / kFree; }
    Cost open_distance(VertexId from, VertexId to) const {
        return floor_.grid().open_distance(floor_.place(from), floor_.place(to));
    }
    double in_cells(Cost cost) const { return static_cast<double>(cost) / floor_.grid().rules.straight; }

    static constexpr std::int32_t kFree = 256;

    const Floor& floor_;
    IdVector<VertexId, float> density_;  ///< Of walkers who are held up, with a fading memory.
    IdVector<VertexId, std::int32_t> slowness_;
    std::vector<VertexId> dense_cells_;  ///< Those whose density is not 0.
    SearchTree field_;
    IdVector<VertexId, bool> is_wanted_;
};

}  // namespace chemin::crowd

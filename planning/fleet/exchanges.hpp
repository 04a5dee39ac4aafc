#pragma once

#include "planning/fleet/draft.hpp"
#include "planning/random.hpp"

namespace chemin::fleet {

/// Steps that move long stretches of tours, which strings of a few tasks cannot. Each returns whether it has left the
/// draft sound, and no dearer than `worst_cost`. If not, the draft is to be undone.
class Exchanges {
public:
    /// The leg after a visit.
    struct Cut {
        Tour* tour;
        std::size_t visit;

        const Visit& head() const { return tour->visits()[visit]; }
        const Visit& tail() const { return tour->visits()[visit + 1]; }
    };

    /// The arguments must outlive it.
    Exchanges(const Model& model, Draft& draft, Random& random) : model_{model}, draft_{draft}, random_{random} {}

    /// Cuts a leg at the seed and one at a neighbour, and joins the ends the other way (2-opt and 2-opt*).
    bool cross_legs(TaskId seed, double worst_cost);
    /// Each of two tours goes on from its cut as the other did.
    bool swap_tails(Cut own, Cut other, double worst_cost);
    /// Gives the seed's tour to a vehicle of another type, which may be idle.
    bool swap_vehicles(TaskId seed, double worst_cost);
    /// Lets two vehicles swap their tours, whatever that costs. Appends the orders that no longer fit to `dropped`.
    void refit(Tour& tour, std::vector<TaskId>& dropped);
    /// Takes a reload out of the tour, if it can do without.
    void join_trips(Tour& tour);

private:
    bool join_heads(Cut own, Cut other, double worst_cost);
    void append(Stops& stops, const Tour& tour, std::size_t first, std::size_t end, bool is_reversed = false) const;
    Tour* partner_for(const Tour& tour);
    bool assign_all(std::span<Tour* const> tours, double worst_cost);

    const Model& model_;
    Draft& draft_;
    Random& random_;
    std::array<Stops, 2> stops_;
};

}  // namespace chemin::fleet

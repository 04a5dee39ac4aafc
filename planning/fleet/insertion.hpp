#pragma once

#include "planning/fleet/shortlist.hpp"
#include "planning/random.hpp"

namespace chemin::fleet {

/// Finds the cheapest place for an order that breaks no rule. It overlooks one in a hundred (SISR's *blinks*), which
/// varies the greed.
class InsertionFinder {
public:
    /// A good place is nearly always beside a neighbour, or in a tour that has just lost tasks.
    enum class Reach : std::uint8_t { near, everywhere_if_needed, everywhere };

    /// The arguments must outlive it.
    InsertionFinder(const Model& model, Draft& draft, Random& random);

    /// Puts the order into the draft, if some place costs less than `below`.
    bool insert(TaskId order, double below, Reach reach);
    /// Likewise into this tour.
    bool insert_into(Tour& tour, TaskId order, double below);

private:
    /// What the search for one order knows of a tour.
    struct Look {
        std::uint64_t search = 0;
        bool is_done = false;
    };

    void begin(TaskId order, double below);
    bool finish();
    void look_near();
    bool is_new_and_long(Tour& tour);
    bool has_room(const Tour& tour) const;
    double cost_of_joining(const Tour& tour) const;

    void scan(Tour& tour);
    void scan_for_job(Tour& tour, std::size_t first, std::size_t end);
    void scan_with_reloads(Tour& tour, std::size_t first, std::size_t end);
    void scan_for_shipment(Tour& tour, LocationId side);
    void place_delivery(Insertion candidate, Duration leave);

    void offer(const Insertion& candidate, bool is_known_to_fit = true);
    void settle() {
        if (!shortlist_.empty()) shortlist_.settle(order_, most_ratings_, best_, best_rating_);
    }

    const Model& model_;
    Draft& draft_;
    Random& random_;
    Shortlist shortlist_;
    std::vector<Look> looks_;
    std::uint64_t search_ = 0;

    // Of the order at hand.
    TaskId order_;
    const Task* task_ = nullptr;
    std::size_t least_index_ = 1;
    std::size_t most_ratings_ = 0;
    Insertion best_;
    Rating best_rating_;
};

}  // namespace chemin::fleet

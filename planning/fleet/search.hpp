#pragma once

#include "planning/fleet/exchanges.hpp"
#include "planning/fleet/insertion.hpp"

namespace chemin::fleet {

/// Ruin and recreate: takes strings of tasks out of neighbouring tours, and puts each order back where it is cheapest
/// (Christiaens and Vanden Berghe, Slack Induction by String Removals). One thread's own.
class Search {
public:
    /// `model` must outlive it.
    Search(const Model& model, std::uint64_t seed);
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;

    Draft& draft() { return draft_; }

    /// Long tours with deadlines soon lock into their shapes. They need larger steps, and more time while it is hot.
    bool has_stiff_tours() const;

    /// One step of simulated annealing. It never gives up an order without a prize to save cost.
    void anneal(double temperature);
    /// One step that ignores cost, to serve more. It trades an order that has long been out for others that have not.
    void squeeze();

    // These return whether the draft is now better. It is then to be committed, and otherwise undone.

    /// Serves one of the unserved orders, if it fits anywhere. A generous try disregards its prize.
    bool try_to_serve(TaskId order, bool is_generous = false);
    /// Likewise, after a ruin round it.
    bool make_room_for(TaskId order);

private:
    double mean_tour_length() const;
    TaskId next_seed();
    void ruin(TaskId seed);
    void ruin_string(Tour& tour, TaskId within, double longest);
    void ruin_tour(Tour& tour);
    void take(TaskId task);
    void retry(TaskId order);
    void cross_at_gaps();
    void sort_pool();
    bool recreate(const Score& worst, bool opens_a_tour);

    const Model& model_;
    Random random_;
    Draft draft_;
    InsertionFinder finder_;
    Exchanges exchanges_;
    std::vector<TaskId> pool_;                 ///< The orders that are to be inserted.
    IdVector<TaskId, std::int64_t> absences_;  ///< For each order, after how many squeezes it was out.
    std::vector<Exchanges::Cut> gaps_;         ///< Where the strings were.
    std::size_t steps_ = 0;
    std::size_t district_ = 0;
};

}  // namespace chemin::fleet

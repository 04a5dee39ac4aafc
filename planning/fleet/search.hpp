#pragma once

#include "planning/fleet/draft.hpp"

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

    /// Serves one of the unserved orders, if it fits anywhere.
    void try_to_serve(TaskId order);
    /// One step of simulated annealing. It never gives up an order to save cost.
    void anneal(double temperature);
    /// One step that ignores cost, to serve more. It trades an order that has long been out for others that have not.
    void squeeze();

private:
    void ruin(TaskId seed);
    void ruin_string(Tour& tour, TaskId within, double longest);
    void ruin_tour(Tour& tour);
    void take(TaskId task);
    void retry(TaskId order);
    void sort_pool();
    bool recreate(const Score& worst, bool opens_a_tour);
    Insertion cheapest_insertion(TaskId order, double below, bool looks_everywhere);
    bool is_sound();

    bool swap_tails(TaskId seed, double worst_cost);
    bool swap_vehicles(TaskId seed, double worst_cost);
    bool assign_both(std::array<Tour*, 2> tours, double worst_cost);

    const Model& model_;
    Random random_;
    Draft draft_;
    InsertionFinder finder_;
    Scheduler scheduler_;
    std::vector<TaskId> pool_;  ///< The orders that are to be inserted.
    std::array<std::vector<TaskId>, 2> swapped_;
    IdVector<TaskId, std::int64_t> absences_;  ///< For each order, after how many squeezes it was out.
    std::vector<std::uint64_t> looked_at_;     ///< For each tour, the last insertion that tried it.
    std::uint64_t insertions_ = 0;
};

}  // namespace chemin::fleet

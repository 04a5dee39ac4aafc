#pragma once

#include "planning/fleet/insertion.hpp"
#include "planning/fleet/solution.hpp"

namespace chemin::fleet {

/// A solution that is being changed. It can undo all since the last commit, and remembers the best that was committed.
/// Each of those costs only as much as the tours that changed.
class Draft {
public:
    /// `model` must outlive it.
    explicit Draft(const Model& model) : model_{model} {}

    void load(const Solution& solution);
    Solution solution() const;
    const Solution& best() const { return best_; }

    /// As it stands. Orders that are taken out do not count as unserved until `give_up` says so.
    const Score& score() const { return score_; }
    std::span<Tour> tours() { return tours_; }
    /// Null for a task that is not served here.
    Tour* tour_of(TaskId task) { return tour_of_[task]; }
    /// The served tasks and the unserved orders, in no order.
    std::span<const TaskId> tasks() const { return tasks_; }
    std::span<const TaskId> unserved() const { return unserved_; }
    bool is_unserved(TaskId order) const { return is_unserved_[order] != 0; }
    /// The tours that have changed since the last commit.
    std::span<Tour* const> touched() const { return touched_; }
    bool is_touched(const Tour& tour) const { return is_touched_[index_of(tour)] != 0; }
    std::size_t index_of(const Tour& tour) const { return static_cast<std::size_t>(&tour - tours_.data()); }
    std::size_t busy_tours() const { return busy_tours_; }
    /// An idle vehicle of each type that has one.
    std::span<Tour* const> idle_tours();

    /// Marks an order of `tour`. `take_out` then removes all that are marked.
    void mark(TaskId order);
    void take_out(Tour& tour);
    void insert(const Insertion& insertion, TaskId order);
    void assign(Tour& tour, std::span<const TaskId> tasks);
    /// Takes an unserved order off that list, and puts one on it.
    void retry(TaskId order);
    void give_up(TaskId order);

    void commit();
    void undo();

private:
    void change(Tour& tour, auto edit);
    void adopt_tasks(Tour& tour);

    const Model& model_;
    std::vector<Tour> tours_;
    IdVector<TaskId, Tour*> tour_of_;
    std::vector<TaskId> tasks_;
    std::vector<TaskId> unserved_;
    IdVector<TaskId, std::uint8_t> is_unserved_;
    Score score_;
    std::size_t busy_tours_ = 0;
    std::vector<Tour*> idle_tours_;
    bool knows_idle_tours_ = false;

    // For undoing.
    std::vector<Tour*> touched_;
    std::vector<std::uint8_t> is_touched_;
    std::vector<Tour> originals_;  ///< Of `touched_`. There may be more, whose memory is used again.
    std::vector<TaskId> retried_;
    std::vector<TaskId> given_up_;
    Score committed_;

    Solution best_;
    std::vector<std::size_t> unlike_best_;  ///< Indexes of tours.
    std::vector<std::uint8_t> is_unlike_best_;
};

}  // namespace chemin::fleet

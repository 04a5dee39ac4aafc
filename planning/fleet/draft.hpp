#pragma once

#include "planning/fleet/solution.hpp"
#include "planning/fleet/tour.hpp"

namespace chemin::fleet {

/// Where an order goes. Each of its tasks comes before the visit that now has that index.
struct Insertion {
    double cost = 0;
    Tour* tour = nullptr;
    std::size_t index = 0;
    LocationId place{};
    /// Of a second stop, if the order has one: a shipment's delivery, or a reload beside a job.
    LocationId other_place{};
    std::size_t other_index = 0;
    bool reloads_first = false;

    /// Calls `visit(index, stop)` for the new stops, the last one first.
    void for_each_stop(const Problem& problem, TaskId order, auto visit) const {
        const Stop other{problem.is_shipment(order) ? delivery_of(order) : TaskId{}, other_place};
        if (other_place.valid() && !reloads_first) visit(other_index, other);
        visit(index, Stop{order, place});
        if (reloads_first) visit(index, other);
    }
};

/// A solution that is being changed. It can undo all since the last commit, and remembers the best that was committed.
/// Each of those costs only as much as the tours that changed.
class Draft {
public:
    /// `model` must outlive it.
    explicit Draft(const Model& model);

    void load(const Solution& solution);
    Solution solution() const;
    const Solution& best() const { return best_; }
    Scheduler& scheduler() { return scheduler_; }

    /// As it stands. Orders that are taken out do not count as unserved until `give_up` says so.
    const Score& score() const { return score_; }
    /// What it would add to the score if a tour ended then.
    double cost_of_ending(Duration end) const {
        return end > finish_ ? model_.problem.objective.finish * hours(end - finish_) : 0;
    }
    std::span<Tour> tours() { return tours_; }
    /// Null for a task that is not served here.
    Tour* tour_of(TaskId task) { return seats_[task].tour == Seat::kNone ? nullptr : &tours_[seats_[task].tour]; }
    /// Its index among the visits of that tour.
    std::size_t position_of(TaskId task) const { return seats_[task].position; }
    /// The served tasks, tour by tour as they were loaded, and the unserved orders.
    std::span<const TaskId> tasks() const { return tasks_; }
    std::span<const TaskId> unserved() const { return unserved_; }
    bool is_unserved(TaskId order) const { return is_unserved_[order] != 0; }
    /// The tours that have changed since the last commit.
    std::span<Tour* const> touched() const { return touched_; }
    bool is_touched(const Tour& tour) const { return is_touched_[index_of(tour)] != 0; }
    bool is_sound() const { return std::ranges::all_of(touched_, &Tour::is_sound); }
    std::size_t index_of(const Tour& tour) const { return static_cast<std::size_t>(&tour - tours_.data()); }
    std::size_t busy_tours() const { return busy_tours_; }
    /// An idle vehicle of each type that has one.
    std::span<Tour* const> idle_tours();

    /// Marks an order of `tour`. `take_out` then removes all that are marked.
    void mark(TaskId order);
    void take_out(Tour& tour);
    /// `rating` is the tour's with the order, unless that is plain.
    void insert(const Insertion& insertion, TaskId order, const Rating& rating);
    void assign(Tour& tour, std::span<const Stop> stops);
    /// Takes an unserved order off that list, and puts one on it.
    void retry(TaskId order);
    void give_up(TaskId order);

    void commit();
    void undo();

private:
    struct Seat {
        static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

        std::uint32_t tour = kNone;
        std::uint32_t position = 0;
    };

    void change(Tour& tour, auto edit);
    void rate(Tour& tour);
    void seat_tasks(const Tour& tour, std::size_t first = 1);
    void count_unserved(TaskId order, int sign);
    void find_finish();
    double finish_cost() const { return model_.problem.objective.finish * hours(finish_ - model_.first_start); }

    const Model& model_;
    Scheduler scheduler_;
    Stops stops_;
    std::vector<Tour> tours_;
    IdVector<TaskId, Seat> seats_;
    std::vector<TaskId> tasks_;
    std::vector<TaskId> unserved_;
    IdVector<TaskId, std::uint8_t> is_unserved_;
    Score score_;
    Duration finish_;  ///< Kept only if the objective counts it.
    std::size_t busy_tours_ = 0;
    IdVector<TypeId, std::vector<Tour*>> idle_of_type_;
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

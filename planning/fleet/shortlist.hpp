#pragma once

#include "planning/fleet/draft.hpp"

namespace chemin::fleet {

/// The places for an order in a tour that is not plain. Any break may move when a task comes in, so the whole tour must
/// be scheduled anew for each. This does that only for those that look best.
class Shortlist {
public:
    /// The arguments must outlive it.
    Shortlist(const Model& model, Draft& draft) : model_{model}, draft_{draft} {}

    bool empty() const { return entries_.empty(); }
    /// Its cost is no more than the true one. One that is not known to fit must be of a job alone.
    void add(const Insertion& candidate, bool is_known_to_fit) {
        entries_.push_back({candidate.cost, static_cast<std::uint32_t>(candidates_.size()),
                            is_known_to_fit ? Stage::fitting : Stage::raw});
        candidates_.push_back(candidate);
    }
    /// Replaces `best` and its `rating` by a cheaper place that keeps all rules, and empties the list.
    void settle(TaskId order, std::size_t most_ratings, Insertion& best, Rating& rating);

private:
    /// How far a place has been looked into.
    enum class Stage : std::uint8_t { raw, fitting, guessed };

    struct Entry {
        double cost;
        std::uint32_t candidate;
        Stage stage;

        bool operator>(const Entry& other) const {
            return std::tie(cost, candidate) > std::tie(other.cost, other.candidate);
        }
    };

    double guess_cost_of_time(TaskId order, const Insertion& candidate) const;
    /// Lists the tour's stops with the order, and returns what that adds to its fixed cost and its legs.
    double list_stops(TaskId order, const Insertion& candidate);

    const Model& model_;
    Draft& draft_;
    std::vector<Insertion> candidates_;
    std::vector<Entry> entries_;
    Stops stops_;
};

}  // namespace chemin::fleet

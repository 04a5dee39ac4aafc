#pragma once

#include <vector>

#include "graph/algorithms/search_tree.hpp"
#include "routing/match/corridor.hpp"
#include "routing/match/trace.hpp"
#include "routing/position.hpp"

namespace chemin {

/// The Viterbi algorithm on a hidden Markov model whose states are positions on the turn-aware graph (after Newson and
/// Krumm, "Hidden Markov Map Matching Through Noise and Sparseness", 2009).
///
/// A transition is exponentially less likely the more `Effort` it takes, so a path's score is that plus a penalty for
/// each fix. One search from all states of a fix then finds the best way into all states of the next.
///
/// Each fix also has a state off the roads, which is joined to all others by straight lines (after Haunert and Budig,
/// "An Algorithm for Map Matching Given Incomplete Road Data", 2012).
class Trellis {
public:
    /// Where the vehicle was at one fix, and how it left the one before.
    struct State {
        std::size_t fix;
        Snap snap;
        Position position;
        Position departure{};
        Cost score = kInfinity;              ///< The least score of any sequence of states that ends here.
        std::size_t previous = 0;            ///< The index of the state before it in that sequence.
        std::size_t alternatives = 0;        ///< How many states on other roads are about as likely.
        std::vector<VertexId> zone_exits{};  ///< Where on its way here it left destination roads, as no route may.
        /// If so, the snap lies at the fix, and the rest only names a road near it.
        bool is_off_road = false;
        bool is_far_from_roads = false;
    };

    /// The arguments must outlive it.
    Trellis(PathFinder& finder, const Method& method) : finder_{finder}, method_{method}, effort_{method.costing} {}

    /// Adds fix `number`, with `snaps` as its candidates. The first fix must have one, and each a positive
    /// accuracy. Returns false, and changes nothing, if the trace cannot go on to it: by road or, if it
    /// `may_leave_roads`, at all.
    bool extend(std::size_t number, const Fix& fix, std::span<const Snap> snaps, bool may_leave_roads);
    bool empty() const { return states_.empty(); }
    /// Whether the likeliest state of the last fix is.
    bool is_off_road() const { return !empty() && best_of_last().is_off_road; }
    /// Returns the likeliest sequence of states, one for each fix that was added, and empties the trellis.
    std::vector<State> take_best();

private:
    /// A state of the last fix, to be left straight on or by turning round.
    struct Origin {
        std::size_t state;
        Position departure;
        Cost score;
    };

    const State& best_of_last() const {
        return *std::ranges::min_element(std::span{states_}.subspan(last_layer_), {}, &State::score);
    }
    std::vector<Origin> origins() const;
    /// How far the vehicle may have driven since the last fix.
    Cost range_to(const Fix& fix) const;
    /// Nothing if the fix is near the last one, or if there is no hierarchy.
    std::optional<Corridor> corridor_to(std::span<const Origin> origins, const Fix& fix, std::span<const State> next);
    /// Scores the states in `next` by the transitions that a search of the graph finds.
    void search(std::span<const Origin> origins, const Fix& fix, std::span<State> next);
    /// Scores the states in `next` by the transitions that stay on one vertex.
    void stay_on_road(std::span<const Origin> origins, const Fix& fix, std::span<State> next) const;

    /// Adds the state off the roads to `next`, and scores the transitions to it and from that of the last fix.
    void go_off_road(std::size_t number, const Fix& fix, std::vector<State>& next) const;

    PathFinder& finder_;
    const Method& method_;
    SearchTree& tree_ = finder_.tree();
    Effort effort_;
    const Costing& costing_ = effort_.costing();
    std::vector<State> states_;
    Fix last_fix_;
    std::size_t last_layer_ = 0;  ///< Where the states of the last fix start.
};

}  // namespace chemin

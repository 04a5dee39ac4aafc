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
    };

    /// The arguments must outlive it.
    Trellis(PathFinder& finder, const Method& method) : finder_{finder}, method_{method}, effort_{method.costing} {}

    /// Adds fix `number`, with `snaps` as its candidates. There must be at least one, and the fix's accuracy must be
    /// positive. Returns false, and changes nothing, if the trace cannot go on to any of them.
    bool extend(std::size_t number, const Fix& fix, std::span<const Snap> snaps);
    /// Returns the likeliest sequence of states, one for each fix that was added, and empties the trellis.
    std::vector<State> take_best();

private:
    /// A state of the last fix, to be left straight on or by turning round.
    struct Origin {
        std::size_t state;
        Position departure;
        Cost score;
    };

    std::vector<Origin> origins() const;
    /// How far the vehicle may have driven since the last fix.
    Cost range_to(const Fix& fix) const;
    /// Nothing if the fix is near the last one, or if there is no hierarchy.
    std::optional<Corridor> corridor_to(std::span<const Origin> origins, const Fix& fix, std::span<const State> next);
    /// Scores the states in `next` by the transitions that a search of the graph finds.
    void search(std::span<const Origin> origins, const Fix& fix, std::span<State> next);
    /// Scores the states in `next` by the transitions that stay on one vertex.
    void stay_on_road(std::span<const Origin> origins, const Fix& fix, std::span<State> next) const;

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

#pragma once

#include <map>

#include "import/roads/restrictions.hpp"

namespace chemin {

/// Matches a route against all bans at once, one directed edge at a time (Aho and Corasick, 1975). A state is the
/// longest suffix of the route that is a prefix of some ban. No more history is needed, however the bans overlap.
class BanAutomaton {
public:
    using State = Id<struct BanStateTag>;

    /// The state in which no ban is in progress.
    static constexpr State kRoot{0};

    /// No ban may be empty. `bans` must outlive it.
    explicit BanAutomaton(const Bans& bans);

    State next(State state, DirectedEdge directed) const;
    bool is_banned(State state) const { return nodes_[state].banned; }

    /// Of the bans at some times that end in this state.
    std::span<const Schedule* const> openings(State state) const { return nodes_[state].openings; }

    /// The states that are not banned and remember two or more directed edges, each paired with the last of them.
    std::vector<std::pair<DirectedEdge, State>> histories() const;

private:
    struct Node {
        DirectedEdge directed;
        State parent;
        State failure = kRoot;  ///< The longest proper suffix of this state that is a prefix of some ban.
        bool banned = false;
        std::vector<const Schedule*> openings{};
    };

    IdVector<State, Node> nodes_{Node{}};
    std::map<std::pair<State, DirectedEdge>, State> children_;
};

}  // namespace chemin

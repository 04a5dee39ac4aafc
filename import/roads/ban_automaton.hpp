#pragma once

#include <map>

#include "import/roads/restrictions.hpp"

namespace chemin {

/// Follows a drive directed edge by directed edge, and knows the longest end of it that starts a ban (Aho and Corasick,
/// 1975). That is all the history a driver needs, however bans overlap.
class BanAutomaton {
public:
    using State = Id<struct BanStateTag>;

    static constexpr State kClear{0};

    explicit BanAutomaton(const std::vector<Ban>& bans);

    State next(State state, DirectedEdge directed) const;
    bool is_banned(State state) const { return nodes_[state].banned; }

    /// The allowed states that remember more than the directed edge being driven, each with that directed edge.
    std::vector<std::pair<DirectedEdge, State>> histories() const;

private:
    struct Node {
        DirectedEdge directed;
        State parent;
        State fallback = kClear;  ///< The longest proper end of this history that starts a ban.
        bool banned = false;
    };

    IdVector<State, Node> nodes_{Node{}};
    std::map<std::pair<State, DirectedEdge>, State> children_;
};

}  // namespace chemin

#pragma once

#include <map>

#include "import/roads/restrictions.hpp"

namespace chemin {

/// Follows a drive course by course, and knows the longest end of it that starts a ban (Aho and Corasick, 1975).
/// That is all the history a driver needs, however bans overlap.
class BanAutomaton {
public:
    using State = Id<struct BanStateTag>;

    static constexpr State kClear{0};

    explicit BanAutomaton(const std::vector<Ban>& bans);

    State next(State state, Course course) const;
    bool is_banned(State state) const { return nodes_[state].banned; }

    /// The allowed states that remember more than the course being driven, each with that course.
    std::vector<std::pair<Course, State>> histories() const;

private:
    struct Node {
        Course course;
        State parent;
        State fallback = kClear;  ///< The longest proper end of this history that starts a ban.
        bool banned = false;
    };

    IdVector<State, Node> nodes_{Node{}};
    std::map<std::pair<State, Course>, State> children_;
};

}  // namespace chemin

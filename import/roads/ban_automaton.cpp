#include "import/roads/ban_automaton.hpp"

#include <cassert>

namespace chemin {

BanAutomaton::BanAutomaton(const Bans& bans) {
    struct Growing {
        const Ban* ban;
        const Schedule* openings;
        State state = kRoot;
    };
    std::vector<Growing> growing;
    for (const Ban& ban : bans.always) growing.push_back({&ban, nullptr});
    for (const auto& [ban, openings] : bans.at_times) growing.push_back({&ban, &openings});
    // The trie is built breadth first, so each failure link is ready before a deeper node needs it.
    for (std::size_t depth = 0; !growing.empty(); ++depth) {
        for (auto& [ban, openings, state] : growing) {
            assert(depth < ban->size());
            const DirectedEdge directed = (*ban)[depth];
            if (!children_.contains({state, directed})) {
                const State failure = state == kRoot ? kRoot : next(nodes_[state].failure, directed);
                children_[{state, directed}] = nodes_.add(
                    {directed, state, failure, is_banned(state) || is_banned(failure), nodes_[failure].openings});
            }
            state = children_[{state, directed}];
            if (depth + 1 < ban->size()) continue;
            nodes_[state].banned |= openings == nullptr;
            if (openings != nullptr) nodes_[state].openings.push_back(openings);
        }
        std::erase_if(growing, [&](const Growing& entry) { return entry.ban->size() == depth + 1; });
    }
}

BanAutomaton::State BanAutomaton::next(State state, DirectedEdge directed) const {
    for (;; state = nodes_[state].failure) {
        if (const auto child = children_.find({state, directed}); child != children_.end()) return child->second;
        if (state == kRoot) return kRoot;
    }
}

std::vector<std::pair<DirectedEdge, BanAutomaton::State>> BanAutomaton::histories() const {
    std::vector<std::pair<DirectedEdge, State>> found;
    for (const State state : nodes_.ids()) {
        const Node& node = nodes_[state];
        if (state != kRoot && node.parent != kRoot && !node.banned) found.emplace_back(node.directed, state);
    }
    return found;
}

}  // namespace chemin

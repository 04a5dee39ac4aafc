#include "import/roads/ban_automaton.hpp"

namespace chemin {

BanAutomaton::BanAutomaton(const std::vector<Ban>& bans) {
    // Growing all bans one directed edge at a time finishes each fallback before a longer history needs it.
    std::vector<std::pair<const Ban*, State>> growing;
    growing.reserve(bans.size());
    for (const Ban& ban : bans) growing.emplace_back(&ban, kClear);
    for (std::size_t depth = 0; !growing.empty(); ++depth) {
        for (auto& [ban, state] : growing) {
            const DirectedEdge directed = (*ban)[depth];
            if (!children_.contains({state, directed})) {
                const State fallback = state == kClear ? kClear : next(nodes_[state].fallback, directed);
                children_[{state, directed}] =
                    nodes_.add({directed, state, fallback, is_banned(state) || is_banned(fallback)});
            }
            state = children_[{state, directed}];
            nodes_[state].banned |= depth + 1 == ban->size();
        }
        std::erase_if(growing, [&](const auto& entry) { return entry.first->size() == depth + 1; });
    }
}

BanAutomaton::State BanAutomaton::next(State state, DirectedEdge directed) const {
    for (;; state = nodes_[state].fallback) {
        if (const auto child = children_.find({state, directed}); child != children_.end()) return child->second;
        if (state == kClear) return kClear;
    }
}

std::vector<std::pair<DirectedEdge, BanAutomaton::State>> BanAutomaton::histories() const {
    std::vector<std::pair<DirectedEdge, State>> found;
    for (const State state : nodes_.ids()) {
        const Node& node = nodes_[state];
        if (state != kClear && node.parent != kClear && !node.banned) found.emplace_back(node.directed, state);
    }
    return found;
}

}  // namespace chemin

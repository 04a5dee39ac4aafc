#include "routing/search/reachability.hpp"

#include <utility>

namespace chemin {

// Searches the condensation from both ends, always where there are fewer arcs. A scrap at the map's edge is exhausted
// before the main component's many neighbours are looked at.
bool Reachability::connects(const Components& components, Endpoints ends) {
    const Graph& condensation = components.condensation;
    for (const Direction side : kDirections) {
        for (const ComponentId component : queues_[side]) seen_[component] = {};
        queues_[side].clear();
    }
    seen_.resize(std::max(seen_.size(), condensation.vertex_count()));
    for (const Seed& source : ends.sources) visit(Direction::forward, components.of[source.vertex]);
    for (const Seed& target : ends.targets) {
        if (visit(Direction::backward, components.of[target.vertex])) return true;
    }

    for (BothWays<std::size_t> done;
         done.forward < queues_.forward.size() && done.backward < queues_.backward.size();) {
        const auto next_arcs = [&](Direction side) { return condensation.arcs(queues_[side][done[side]], side); };
        const bool forward = next_arcs(Direction::forward).size() <= next_arcs(Direction::backward).size();
        const Direction side = forward ? Direction::forward : Direction::backward;
        for (const Arc& arc : next_arcs(side)) {
            if (visit(side, arc.other)) return true;
        }
        ++done[side];
    }
    return false;
}

bool Reachability::visit(Direction side, ComponentId component) {
    if (!std::exchange(seen_[component][side], true)) queues_[side].push_back(component);
    return seen_[component][opposite(side)];
}

}  // namespace chemin

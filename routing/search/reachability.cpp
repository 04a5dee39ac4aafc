#include "routing/search/reachability.hpp"

#include <utility>

namespace chemin {

// Searches the condensation from both ends, always on the side whose next component has fewer arcs. So a small fragment
// at the map's edge is exhausted before the main component's many neighbours are looked at.
bool Reachability::connects(const Components& components, Endpoints ends) {
    const Graph& condensation = components.condensation;
    for (const Direction direction : kDirections) {
        for (const ComponentId component : queues_[direction]) seen_[component] = {};
        queues_[direction].clear();
    }
    seen_.resize(std::max(seen_.size(), condensation.vertex_count()));
    for (const Seed& source : ends.sources) visit(Direction::forward, components.of[source.vertex]);
    for (const Seed& target : ends.targets) {
        if (visit(Direction::backward, components.of[target.vertex])) return true;
    }

    for (BothWays<std::size_t> done;
         done.forward < queues_.forward.size() && done.backward < queues_.backward.size();) {
        const auto next_arcs = [&](Direction direction) {
            return condensation.arcs(queues_[direction][done[direction]], direction);
        };
        const bool forward = next_arcs(Direction::forward).size() <= next_arcs(Direction::backward).size();
        const Direction direction = forward ? Direction::forward : Direction::backward;
        for (const Arc& arc : next_arcs(direction)) {
            if (visit(direction, arc.other)) return true;
        }
        ++done[direction];
    }
    return false;
}

bool Reachability::visit(Direction direction, ComponentId component) {
    if (!std::exchange(seen_[component][direction], true)) queues_[direction].push_back(component);
    return seen_[component][opposite(direction)];
}

IdVector<ComponentId, bool> reachable_components(const Components& components, std::span<const VertexId> starts,
                                                 Direction direction) {
    IdVector<ComponentId, bool> reached(components.condensation.vertex_count());
    std::vector<ComponentId> stack;
    const auto reach = [&](ComponentId component) {
        if (!reached[component]) stack.push_back(component);
        reached[component] = true;
    };
    for (const VertexId start : starts) reach(components.of[start]);
    while (!stack.empty()) {
        const ComponentId component = stack.back();
        stack.pop_back();
        for (const Arc& arc : components.condensation.arcs(component, direction)) reach(arc.other);
    }
    return reached;
}

}  // namespace chemin

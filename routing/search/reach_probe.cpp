#include "routing/search/reach_probe.hpp"

#include <algorithm>

#include "support/work_limit.hpp"

namespace chemin {

std::size_t ReachProbe::run(const Costing& costing, Direction direction, std::span<const Seed> seeds,
                            std::size_t limit) {
    const Graph& graph = costing.graph();
    for (const VertexId vertex : reached_) is_reached_[vertex] = false;
    reached_.clear();
    is_reached_.resize(std::max(is_reached_.size(), graph.vertex_count()));
    const auto reach = [&](VertexId vertex) {
        is_reached_[vertex] = true;
        reached_.push_back(vertex);
    };
    for (const Seed& seed : seeds) {
        if (!is_reached_[seed.vertex]) reach(seed.vertex);
    }
    const bool is_forward = direction == Direction::forward;
    for (std::size_t i = 0; i < reached_.size() && reached_.size() < limit; ++i) {
        if (is_forward && costing.closes(reached_[i])) continue;
        for (const Arc& arc : graph.arcs(reached_[i], direction)) {
            if (!is_reached_[arc.other] && (is_forward || !costing.closes(arc.other))) reach(arc.other);
        }
    }
    WorkLimit::spend(reached_.size() / 4);
    return std::min(reached_.size(), limit);
}

}  // namespace chemin

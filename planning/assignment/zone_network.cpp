#include "planning/assignment/zone_network.hpp"

#include <cmath>

#include "graph/algorithms/search_tree.hpp"
#include "support/parallel.hpp"

namespace chemin::assignment {

/// Dijkstra's algorithm, on costs in fixed point.
class ZonePathFinder::Tree {
public:
    Tree(const ZonePathFinder& finder, const IdVector<LinkId, Cost>& weights)
        : network_{finder.network_}, exits_{finder.exits_}, weights_{weights}, last_links_(network_.node_count) {}

    void grow_from(VertexId origin) {
        origin_ = origin;
        tree_.reset(network_.node_count);
        tree_.relax(origin, 0, {});
        for (Cost cost = 0; (cost = tree_.min_key()) < kInfinity;) {
            const VertexId node = tree_.settle();
            if (node < network_.first_through && node != origin) continue;
            for (const auto [next, link] : exits_[node]) {
                if (cost + weights_[link] >= tree_.cost(next)) continue;
                tree_.improve(next, cost + weights_[link], node, cost + weights_[link]);
                last_links_[next] = link;
            }
        }
    }

    Cost cost(VertexId node) const { return tree_.cost(node); }

    void trace(VertexId node, Path& path) {
        backwards_.clear();
        for (; node != origin_; node = tree_.parent(node)) backwards_.push_back(last_links_[node]);
        path.links.assign(backwards_.rbegin(), backwards_.rend());
    }

private:
    const ZoneNetwork& network_;
    const Lists<Exit, VertexId>& exits_;
    const IdVector<LinkId, Cost>& weights_;
    VertexId origin_;
    SearchTree tree_;
    IdVector<VertexId, LinkId> last_links_;
    std::vector<LinkId> backwards_;
};

ZonePathFinder::ZonePathFinder(const ZoneNetwork& network, std::size_t threads) : network_{network}, threads_{threads} {
    exits_ = Lists<Exit, VertexId>::group(network.node_count, [&](auto emit) {
        for (const LinkId link : network.links.ids())
            emit(network.links[link].from, Exit{network.links[link].to, link});
    });
    for (std::size_t first = 0, last = 1; last <= network.pairs.size(); ++last) {
        if (last == network.pairs.size() || network.pairs[PairId{last}].from != network.pairs[PairId{first}].from)
            origins_.emplace_back(std::exchange(first, last), last);
    }
}

void ZonePathFinder::find_all(const LinkValues& costs, const Receiver& receive) {
    // No path costs more than all open links together.
    double total = 1e-100;
    for (const double cost : costs) total += std::isfinite(cost) ? cost : 0;
    const double unit = 2 * total / kInfinity;
    IdVector<LinkId, Cost> weights;
    for (const double cost : costs) weights.push_back(std::isfinite(cost) ? std::llrint(cost / unit) : kInfinity);
    run_in_parallel(std::min(threads_, origins_.size()), [&](auto next) {
        Tree tree{*this, weights};
        VertexId destination;
        const std::function<void(Path&)> trace = [&](Path& path) { tree.trace(destination, path); };
        for (std::size_t origin = next(); origin < origins_.size(); origin = next()) {
            tree.grow_from(network_.pairs[*origins_[origin].begin()].from);
            for (const PairId pair : origins_[origin]) {
                destination = network_.pairs[pair].to;
                const Cost cost = tree.cost(destination);
                receive(pair, cost < kInfinity ? static_cast<double>(cost) * unit : HUGE_VAL, trace);
            }
        }
    });
}

}  // namespace chemin::assignment

#include "preprocess/dissection/inertial_flow.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <tbb/parallel_for.h>

namespace chemin {
namespace {

/// A tie as one of its ends sees it. The two views of a tie have the indexes 2i and 2i + 1.
struct Way {
    NodeId to;
    std::uint32_t index;
};
using Adjacency = Lists<Way, NodeId>;
using Keys = IdVector<NodeId, double>;

struct Cut {
    double sparsity = std::numeric_limits<double>::infinity();
    IdVector<NodeId, std::uint8_t> sides;
};

/// A maximum flow that is kept while more and more nodes become sources and sinks.
class Flow {
public:
    Flow(const DissectionCell& cell, const Adjacency& ways) : ways_{ways}, roles_(ways.size()), visits_(ways.size()) {
        room_.reserve(2 * cell.ties.size());
        for (const DissectionCell::Tie& tie : cell.ties) room_.insert(room_.end(), 2, tie.capacity);
    }

    Cut best_cut(const Keys& keys) {
        std::vector<NodeId> line;
        for (const NodeId node : keys.ids()) line.push_back(node);
        const auto key = [&](NodeId node) { return std::pair{keys[node], node}; };
        Cut best;
        std::ptrdiff_t fixed = 0;
        for (const double share : {0.12, 0.25, 0.35, 0.43}) {
            const auto count =
                std::max<std::ptrdiff_t>(1, std::lrint(std::floor(share * static_cast<double>(line.size()))));
            if (count == fixed) continue;
            std::ranges::nth_element(line.begin() + fixed, line.begin() + count, line.end() - fixed, {}, key);
            std::ranges::nth_element(line.begin() + count, line.end() - count, line.end() - fixed, {}, key);
            for (; fixed < count; ++fixed) {
                roles_[line[fixed]] = Role::source;
                roles_[line.end()[-1 - fixed]] = Role::sink;
            }
            while (augment()) {
                // No later cut can be sparser than this flow over half the nodes.
                if (value_ >= best.sparsity * static_cast<double>(line.size()) / 2) return best;
            }
            consider_reached(best);
            explore(Role::sink);
            consider_reached(best);
        }
        return best;
    }

private:
    enum class Role : std::uint8_t { none, source, sink };
    struct Visit {
        NodeId root;
        NodeId parent;
        std::uint32_t way = 0;
    };

    /// Grows a tree from each node of one role, along ways with room, and notes where each first meets the other role.
    void explore(Role from) {
        queue_.clear();
        meetings_.clear();
        for (const NodeId node : roles_.ids()) {
            visits_[node].root = roles_[node] == from ? node : NodeId{};
            if (roles_[node] == from) queue_.push_back(node);
        }
        has_met_.assign(roles_.size(), false);
        const std::uint32_t flip = from == Role::sink ? 1 : 0;
        for (std::size_t i = 0; i < queue_.size(); ++i) {
            const NodeId node = queue_[i];
            const NodeId root = visits_[node].root;
            for (const auto [to, index] : ways_[node]) {
                if (visits_[to].root.valid() || room_[index ^ flip] == 0 || has_met_[root]) continue;
                if (roles_[to] == Role::none) {
                    visits_[to] = {root, node, index};
                    queue_.push_back(to);
                } else {
                    meetings_.push_back({root, node, index});
                    has_met_[root] = true;
                }
            }
        }
    }

    /// The trees share no way, so each can take its own path.
    bool augment() {
        explore(Role::source);
        for (const Visit& meeting : meetings_) {
            for (const Visit* step = &meeting;; step = &visits_[step->parent]) {
                --room_[step->way];
                ++room_[step->way ^ 1];
                if (step->parent == meeting.root) break;
            }
            ++value_;
        }
        return !meetings_.empty();
    }

    void consider_reached(Cut& best) const {
        const double sparsity = value_ / static_cast<double>(std::min(queue_.size(), roles_.size() - queue_.size()));
        if (sparsity >= best.sparsity) return;
        best.sparsity = sparsity;
        best.sides.assign(roles_.size(), 0);
        for (const NodeId node : queue_) best.sides[node] = 1;
    }

    const Adjacency& ways_;
    std::vector<int> room_;
    IdVector<NodeId, Role> roles_;
    IdVector<NodeId, Visit> visits_;
    IdVector<NodeId, bool> has_met_;
    std::vector<NodeId> queue_;
    std::vector<Visit> meetings_;
    double value_ = 0;
};

Keys hops_from(const Adjacency& ways, NodeId start) {
    Keys hops(ways.size(), -1);
    hops[start] = 0;
    std::vector<NodeId> queue{start};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const Way& way : ways[queue[i]]) {
            if (hops[way.to] >= 0) continue;
            hops[way.to] = hops[queue[i]] + 1;
            queue.push_back(way.to);
        }
    }
    return hops;
}

/// Without places, a direction is from one node of the rim to the node that is farthest from it.
Keys keys_along(const DissectionCell& cell, const Adjacency& ways, bool has_places, std::size_t direction) {
    Keys keys(cell.nodes.size());
    if (has_places) {
        constexpr std::array<Vector, 4> kAxes{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
        const Plane plane{cell.nodes.front().place};
        for (const NodeId node : keys.ids()) keys[node] = dot(plane.project(cell.nodes[node].place), kAxes[direction]);
        return keys;
    }
    const auto from_farthest = [&](const Keys& hops) {
        return hops_from(ways, NodeId{std::ranges::max_element(hops) - hops.begin()});
    };
    const Keys near = from_farthest(hops_from(ways, NodeId{direction * keys.size() / 4}));
    std::ranges::transform(near, from_farthest(near), keys.begin(), std::minus{});
    return keys;
}

}  // namespace

IdVector<NodeId, std::uint8_t> bisect(const DissectionCell& cell, bool has_places) {
    constexpr std::size_t kSmallCell = 16;
    constexpr std::size_t kLargeCell = 2000;
    const Adjacency ways = Adjacency::group(cell.nodes.size(), [&](auto emit) {
        for (std::uint32_t i = 0; i < cell.ties.size(); ++i) {
            emit(cell.ties[i].from, {cell.ties[i].to, 2 * i});
            emit(cell.ties[i].to, {cell.ties[i].from, 2 * i + 1});
        }
    });
    std::array<Cut, 4> cuts;
    const auto cut_across = [&](std::size_t direction) {
        cuts[direction] = Flow{cell, ways}.best_cut(keys_along(cell, ways, has_places, direction));
    };
    if (cell.nodes.size() >= kLargeCell) {
        tbb::parallel_for(std::size_t{0}, cuts.size(), cut_across);
    } else {
        for (std::size_t direction = 0; direction < (cell.nodes.size() < kSmallCell ? 2 : cuts.size()); ++direction)
            cut_across(direction);
    }
    return std::move(std::ranges::min_element(cuts, {}, &Cut::sparsity)->sides);
}

}  // namespace chemin

#include "preprocess/dissection/inertial_flow.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <tbb/parallel_for.h>

namespace chemin {
namespace {

/// A edge as one of its ends sees it. The two views of a edge have the indexes 2i and 2i + 1.
struct ResidualArc {
    NodeId to;
    std::uint32_t index;
};
using Adjacency = Lists<ResidualArc, NodeId>;
using Positions = IdVector<NodeId, Vector>;

struct Cut {
    double sparsity = std::numeric_limits<double>::infinity();
    IdVector<NodeId, std::uint8_t> sides;
};

/// A maximum flow that is kept while more and more nodes become sources and sinks.
class Flow {
public:
    Flow(const DissectionCell& cell, const Adjacency& arcs) : cell_{cell}, arcs_{arcs}, queue_(arcs.size() + 1) {}

    /// Replaces `best` if it finds a sparser cut across `axis`.
    void improve(Cut& best, const Positions& positions, Vector axis) {
        start(positions, axis);
        const auto size = static_cast<double>(line_.size());
        for (const double share : {0.12, 0.25, 0.35, 0.43}) {
            const auto count = std::max<std::ptrdiff_t>(1, static_cast<std::ptrdiff_t>(share * size));
            if (count == fixed_) continue;
            fix_ends(count);
            while (augment()) {
                // No later cut can be sparser than this flow over half the nodes.
                if (value_ >= best.sparsity * size / 2) return;
            }
            consider_reached(kSource, best);
            explore(kSink);
            consider_reached(kSink, best);
        }
    }

private:
    /// A node is a source or a sink for good, or else has the number of the last search that reached it.
    using Mark = std::uint32_t;
    static constexpr Mark kSource = std::numeric_limits<Mark>::max();
    static constexpr Mark kSink = kSource - 1;

    /// `root` and `parent` are places in the queue.
    struct Visit {
        NodeId node;
        std::uint32_t root = 0;
        std::uint32_t parent = 0;
        std::uint32_t arc = 0;
    };

    void start(const Positions& positions, Vector axis) {
        residual_.resize(2 * cell_.edges.size());
        for (std::size_t i = 0; i < residual_.size(); ++i) residual_[i] = cell_.edges[i / 2].capacity;
        line_.resize(positions.size());
        for (const NodeId node : positions.ids())
            line_[node.value] = {static_cast<float>(dot(positions[node], axis)), node};
        marks_.assign(positions.size(), 0);

        for (auto& frontier : frontiers_) frontier.clear();
        value_ = 0;
        fixed_ = 0;
        search_ = 0;
    }

    /// Makes the first `count` nodes of the line sources, and the last `count` sinks.
    void fix_ends(std::ptrdiff_t count) {
        std::nth_element(line_.begin() + fixed_, line_.begin() + count, line_.end() - fixed_);
        std::nth_element(line_.begin() + count, line_.end() - count, line_.end() - fixed_);
        for (; fixed_ < count; ++fixed_) {
            marks_[frontier(kSource).emplace_back(line_[fixed_].second)] = kSource;
            marks_[frontier(kSink).emplace_back(line_.end()[-1 - fixed_].second)] = kSink;
        }
        for (const Mark role : {kSource, kSink}) {
            std::erase_if(frontier(role), [&](NodeId node) {
                return std::ranges::all_of(arcs_[node], [&](const ResidualArc& arc) { return marks_[arc.to] == role; });
            });
        }
    }

    /// The nodes of a role that have a neighbour without it.
    std::vector<NodeId>& frontier(Mark role) { return frontiers_[kSource - role]; }

    /// Grows a tree from each node of one role, along ways with room, and notes where each first meets the other role.
    void explore(Mark role) {
        const Mark search = ++search_;
        const Mark other_role = role == kSource ? kSink : kSource;
        const std::uint32_t flip = role == kSource ? 0 : 1;
        std::uint32_t end = 0;
        for (const NodeId node : frontier(role)) {
            queue_[end] = {node, end};
            ++end;
        }
        meetings_.clear();
        has_met_.assign(end, 0);
        for (std::uint32_t i = 0; i < end; ++i) {
            const std::uint32_t root = queue_[i].root;
            if (has_met_[root] != 0) continue;
            for (const auto [to, index] : arcs_[queue_[i].node]) {
                const Mark mark = marks_[to];
                const bool has_capacity = residual_[index ^ flip] > 0;
                queue_[end] = {to, root, i, index};
                if (mark == other_role && has_capacity) {
                    meetings_.push_back(queue_[end]);
                    has_met_[root] = 1;
                    break;
                }
                // Without a branch, which the processor could not predict.
                const std::uint32_t is_new = std::uint32_t{mark < search} & std::uint32_t{has_capacity};
                marks_[to] = std::max(mark, search * is_new);
                end += is_new;
            }
        }
        visited_ = end;
    }

    /// The trees share no way, so each can take its own path.
    bool augment() {
        explore(kSource);
        for (const Visit& meeting : meetings_) {
            for (const Visit* step = &meeting;; step = &queue_[step->parent]) {
                --residual_[step->arc];
                ++residual_[step->arc ^ 1];
                if (step->parent == meeting.root) break;
            }
            ++value_;
        }
        return !meetings_.empty();
    }

    void consider_reached(Mark role, Cut& best) {
        const std::size_t reached = fixed_ + visited_ - frontier(role).size();
        const double sparsity = value_ / static_cast<double>(std::min(reached, line_.size() - reached));
        if (sparsity >= best.sparsity) return;
        best.sparsity = sparsity;
        best.sides.resize(line_.size());
        std::ranges::transform(marks_, best.sides.begin(), [&](Mark mark) { return mark == role || mark == search_; });
    }

    const DissectionCell& cell_;
    const Adjacency& arcs_;
    std::vector<std::pair<float, NodeId>> line_;
    std::ptrdiff_t fixed_ = 0;
    std::array<std::vector<NodeId>, 2> frontiers_;
    std::vector<int> residual_;
    int value_ = 0;

    Mark search_ = 0;
    IdVector<NodeId, Mark> marks_;
    std::vector<Visit> queue_;
    std::size_t visited_ = 0;
    std::vector<std::uint8_t> has_met_;  ///< Of each root.
    std::vector<Visit> meetings_;
};

IdVector<NodeId, int> hops_from(const Adjacency& arcs, NodeId start) {
    IdVector<NodeId, int> hops(arcs.size(), -1);
    hops[start] = 0;
    std::vector<NodeId> queue{start};
    queue.reserve(arcs.size());
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const ResidualArc& arc : arcs[queue[i]]) {
            if (hops[arc.to] >= 0) continue;
            hops[arc.to] = hops[queue[i]] + 1;
            queue.push_back(arc.to);
        }
    }
    return hops;
}

/// Takes four poles, each far from those before. A node's position is how much nearer it is to one of each pair.
Positions positions_by_hops(const Adjacency& arcs) {
    Positions positions(arcs.size());
    IdVector<NodeId, int> remoteness = hops_from(arcs, NodeId{0});
    for (const Vector axis : {Vector{1, 0}, Vector{-1, 0}, Vector{0, 1}, Vector{0, -1}}) {
        const IdVector<NodeId, int> hops =
            hops_from(arcs, NodeId{std::ranges::max_element(remoteness) - remoteness.begin()});
        for (const NodeId node : hops.ids()) {
            positions[node] = positions[node] + axis * hops[node];
            remoteness[node] = axis.x > 0 ? hops[node] : std::min(remoteness[node], hops[node]);
        }
    }
    return positions;
}

Positions positions_by_place(const DissectionCell& cell) {
    Positions positions(cell.nodes.size());
    const Plane plane{cell.nodes.front().place};
    for (const NodeId node : positions.ids()) positions[node] = plane.project(cell.nodes[node].place);
    return positions;
}

}  // namespace

IdVector<NodeId, std::uint8_t> bisect(const DissectionCell& cell, bool has_places) {
    constexpr std::size_t kSmallCell = 16;
    constexpr std::size_t kLargeCell = 50'000;
    const Adjacency arcs = Adjacency::group(cell.nodes.size(), [&](auto emit) {
        for (std::uint32_t i = 0; i < cell.edges.size(); ++i) {
            emit(cell.edges[i].from, {cell.edges[i].to, 2 * i});
            emit(cell.edges[i].to, {cell.edges[i].from, 2 * i + 1});
        }
    });
    const Positions positions = has_places ? positions_by_place(cell) : positions_by_hops(arcs);
    constexpr std::array<Vector, 4> kAxes{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
    if (cell.nodes.size() >= kLargeCell) {
        std::array<Cut, kAxes.size()> cuts;
        tbb::parallel_for(std::size_t{0}, cuts.size(), [&](std::size_t i) {
            Flow{cell, arcs}.improve(cuts[i], positions, kAxes[i]);
        });
        return std::move(std::ranges::min_element(cuts, {}, &Cut::sparsity)->sides);
    }
    Flow flow{cell, arcs};
    Cut best;
    for (const Vector axis : std::span{kAxes}.first(cell.nodes.size() < kSmallCell ? 2 : kAxes.size()))
        flow.improve(best, positions, axis);
    return std::move(best.sides);
}

}  // namespace chemin

#include "preprocess/dissection/inertial_flow.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>

#include <tbb/parallel_for.h>

namespace chemin {
namespace {

/// One direction of an edge. The two directions of edge i have the indexes 2i and 2i + 1.
struct ResidualArc {
    NodeId to;
    std::uint32_t index;
};
using Adjacency = Lists<ResidualArc, NodeId>;
using Positions = IdVector<NodeId, Vector>;

struct Cut {
    double sparsity = std::numeric_limits<double>::infinity();  ///< The capacity cut, per node of the smaller side.
    IdVector<NodeId, std::uint8_t> sides;
};

/// A maximum flow whose sets of sources and sinks grow. Each step augments the flow of the step before, so cuts of
/// several balances cost little more than one.
class IncrementalMaxFlow {
public:
    IncrementalMaxFlow(const DissectionCell& cell, const Adjacency& arcs)
        : cell_{cell}, arcs_{arcs}, queue_(arcs.size() + 1) {}

    /// Replaces `best` if it finds a sparser cut across `axis`.
    void improve(Cut& best, const Positions& positions, Vector axis) {
        start(positions, axis);
        const auto size = static_cast<double>(projections_.size());
        for (const double share : {0.12, 0.25, 0.35, 0.43}) {
            const auto count = std::max<std::ptrdiff_t>(1, static_cast<std::ptrdiff_t>(share * size));
            if (count == terminal_count_) continue;
            add_terminals(count);
            while (augment()) {
                // The flow only grows, so from here on not even a perfectly balanced cut could beat `best`.
                if (flow_value_ >= best.sparsity * size / 2) return;
            }
            offer_cut(kSource, best);
            explore(kSink);
            offer_cut(kSink, best);
        }
    }

private:
    /// `kSource` or `kSink` for a terminal. For any other node, the number of the last search that reached it.
    using Mark = std::uint32_t;
    static constexpr Mark kSource = std::numeric_limits<Mark>::max();
    static constexpr Mark kSink = kSource - 1;

    /// A node in a breadth-first tree. `root` and `parent` are indexes into `queue_`.
    struct Visit {
        NodeId node;
        std::uint32_t root = 0;
        std::uint32_t parent = 0;
        std::uint32_t arc = 0;
    };

    void start(const Positions& positions, Vector axis) {
        residual_.resize(2 * cell_.edges.size());
        for (std::size_t i = 0; i < residual_.size(); ++i) residual_[i] = cell_.edges[i / 2].capacity;
        projections_.resize(positions.size());
        for (const NodeId node : positions.ids())
            projections_[node.value] = {static_cast<float>(dot(positions[node], axis)), node};
        marks_.assign(positions.size(), 0);

        for (auto& frontier : frontiers_) frontier.clear();
        flow_value_ = 0;
        terminal_count_ = 0;
        search_ = 0;
    }

    /// Makes the first `count` nodes along the axis sources, and the last `count` sinks.
    void add_terminals(std::ptrdiff_t count) {
        std::nth_element(projections_.begin() + terminal_count_, projections_.begin() + count,
                         projections_.end() - terminal_count_);
        std::nth_element(projections_.begin() + count, projections_.end() - count,
                         projections_.end() - terminal_count_);
        for (; terminal_count_ < count; ++terminal_count_) {
            marks_[frontier(kSource).emplace_back(projections_[terminal_count_].second)] = kSource;
            marks_[frontier(kSink).emplace_back(projections_.end()[-1 - terminal_count_].second)] = kSink;
        }
        for (const Mark role : {kSource, kSink}) {
            std::erase_if(frontier(role), [&](NodeId node) {
                return std::ranges::all_of(arcs_[node], [&](const ResidualArc& arc) { return marks_[arc.to] == role; });
            });
        }
    }

    /// The sources that have a neighbour which is no source, or the same for sinks. Searches need start only from
    /// these.
    std::vector<NodeId>& frontier(Mark role) { return frontiers_[kSource - role]; }

    /// Grows a breadth-first tree from each frontier node of `role`, along arcs with residual capacity. A tree stops at
    /// the first terminal of the other role, which goes into `path_ends_`.
    void explore(Mark role) {
        const Mark search = ++search_;
        const Mark other_role = role == kSource ? kSink : kSource;
        const std::uint32_t flip = role == kSource ? 0 : 1;
        std::uint32_t end = 0;
        for (const NodeId node : frontier(role)) {
            queue_[end] = {node, end};
            ++end;
        }
        path_ends_.clear();
        has_path_.assign(end, 0);
        for (std::uint32_t i = 0; i < end; ++i) {
            const std::uint32_t root = queue_[i].root;
            if (has_path_[root] != 0) continue;
            for (const auto [to, index] : arcs_[queue_[i].node]) {
                const Mark mark = marks_[to];
                const bool has_capacity = residual_[index ^ flip] > 0;
                queue_[end] = {to, root, i, index};
                if (mark == other_role && has_capacity) {
                    path_ends_.push_back(queue_[end]);
                    has_path_[root] = 1;
                    break;
                }
                // Queues the node if it is new. This is arithmetic because a branch here would often be mispredicted.
                const std::uint32_t is_new = std::uint32_t{mark < search} & std::uint32_t{has_capacity};
                marks_[to] = std::max(mark, search * is_new);
                end += is_new;
            }
        }
        visited_ = end;
    }

    /// Sends one unit of flow along each path that a search finds, and tells whether there was any. The trees share no
    /// arc, so the paths do not compete for capacity.
    bool augment() {
        explore(kSource);
        for (const Visit& path_end : path_ends_) {
            for (const Visit* step = &path_end;; step = &queue_[step->parent]) {
                --residual_[step->arc];
                ++residual_[step->arc ^ 1];
                if (step->parent == path_end.root) break;
            }
            ++flow_value_;
        }
        return !path_ends_.empty();
    }

    /// Replaces `best` if the cut round the terminals of `role` and all that the last search reached is sparser.
    void offer_cut(Mark role, Cut& best) {
        const std::size_t reached = terminal_count_ + visited_ - frontier(role).size();
        const double sparsity = flow_value_ / static_cast<double>(std::min(reached, projections_.size() - reached));
        if (sparsity >= best.sparsity) return;
        best.sparsity = sparsity;
        best.sides.resize(projections_.size());
        std::ranges::transform(marks_, best.sides.begin(), [&](Mark mark) { return mark == role || mark == search_; });
    }

    const DissectionCell& cell_;
    const Adjacency& arcs_;
    std::vector<std::pair<float, NodeId>> projections_;  ///< Each node with its position along the axis.
    std::ptrdiff_t terminal_count_ = 0;                  ///< The number of sources, and also of sinks.
    std::array<std::vector<NodeId>, 2> frontiers_;
    std::vector<int> residual_;
    int flow_value_ = 0;

    Mark search_ = 0;
    IdVector<NodeId, Mark> marks_;
    std::vector<Visit> queue_;
    std::size_t visited_ = 0;
    std::vector<std::uint8_t> has_path_;  ///< For each root, whether its tree has found an augmenting path.
    std::vector<Visit> path_ends_;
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

/// Makes up coordinates for a graph that has none. It picks two pairs of far-apart nodes, one pair for each axis. A
/// node's coordinate is the difference between its hop counts from the two.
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
    assert(cell.nodes.size() >= 2 && !cell.edges.empty());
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
            IncrementalMaxFlow{cell, arcs}.improve(cuts[i], positions, kAxes[i]);
        });
        return std::move(std::ranges::min_element(cuts, {}, &Cut::sparsity)->sides);
    }
    IncrementalMaxFlow flow{cell, arcs};
    Cut best;
    for (const Vector axis : std::span{kAxes}.first(cell.nodes.size() < kSmallCell ? 2 : kAxes.size()))
        flow.improve(best, positions, axis);
    return std::move(best.sides);
}

}  // namespace chemin

#include "routing/table/one_to_many.hpp"

#include <algorithm>
#include <vector>

#include "support/sorted.hpp"

namespace chemin {
namespace {

/// Searches in direction `D` from one start after another to the same goals. Backward, the goals are the table's
/// sources.
template <Direction D>
class OneToManySearch {
public:
    OneToManySearch(PathFinder& finder, const Method& method, std::span<const Terminals> goals)
        : finder_{finder},
          method_{method},
          costing_{method.costing},
          graph_{costing_.graph()},
          tree_{finder.tree(D)},
          goals_{goals},
          is_guided_{method.algorithm == Algorithm::ch_potentials && method.inflate == 1} {}

    /// Calls `found(place, cell)` for each goal that has a route.
    void search(const Terminals& start, auto found) {
        is_guided_ = is_guided_ && join_each_goal(start);
        if (!is_guided_) grow_to_goals(start);
        for (std::size_t place = 0; place < goals_.size(); ++place) {
            const auto [cost, terminal] = best_of(goals_[place]);
            if (terminal != nullptr) found(place, Cell::of(costing_, cost, used_up_to(*terminal, start)));
        }
    }

private:
    struct End {
        VertexId vertex;
        std::size_t place;
    };
    struct Best {
        Cost cost = kInfinity;
        const Terminal* terminal = nullptr;
    };

    void plant(const Terminals& start) {
        tree_.reset(graph_.vertex_count());
        for (const Terminal& terminal : start) tree_.relax(terminal.vertex, terminal.cost, {});
    }

    Best best_of(const Terminals& goal) const {
        Best best;
        for (const Terminal& terminal : goal) {
            const Cost cost = tree_.cost(terminal.vertex) + terminal.cost;
            if (cost < best.cost) best = {cost, &terminal};
        }
        return best;
    }

    void grow_to_goals(const Terminals& start) {
        if (is_end_.empty()) list_ends();
        plant(start);
        std::vector<Cost> costs(goals_.size(), kInfinity);
        std::size_t left = goals_.size();
        Cost limit = kInfinity;
        grow<D>(tree_, graph_, costing_, limit, [&](VertexId vertex, Cost /*cost*/) {
            if (!is_end_[vertex]) return;
            for (const End& end : equal_range_by(ends_, vertex, &End::vertex)) {
                const bool is_first = std::exchange(costs[end.place], best_of(goals_[end.place]).cost) == kInfinity;
                if (is_first && --left == 0) limit = std::ranges::max(costs);
            }
        });
    }

    void list_ends() {
        is_end_.resize(graph_.vertex_count());
        for (std::size_t place = 0; place < goals_.size(); ++place) {
            for (const Terminal& terminal : goals_[place]) {
                ends_.push_back({terminal.vertex, place});
                is_end_[terminal.vertex] = true;
            }
        }
        std::ranges::sort(ends_, {}, &End::vertex);
    }

    /// All searches share one potential, and each ends where it meets the best route of an earlier one. False if they
    /// are on course to take longer than Dijkstra's algorithm.
    bool join_each_goal(const Terminals& start) {
        // With its potential, a vertex takes about this many times as long. The first searches go the furthest.
        constexpr std::size_t kSlowdown = 2;
        constexpr std::size_t kHeadStart = 4;
        const std::size_t allowed =
            (method_.unguided_work > 0 ? method_.unguided_work : graph_.vertex_count()) / kSlowdown;
        const Bound bound = finder_.graph_search().bound_towards(method_, seeds_of(start), opposite(D));
        plant(start);
        settled_ = 0;
        for (std::size_t place = 0; place < goals_.size(); ++place) {
            if (!join(goals_[place], bound, allowed / kHeadStart + allowed * place / goals_.size())) return false;
        }
        return true;
    }

    /// Adds a goal's best route to the tree. False if `settled_` reaches its limit first.
    bool join(const Terminals& goal, const Bound& bound, std::size_t most_settled) {
        SearchTree& branch = finder_.tree(opposite(D));
        Cost best = kInfinity;
        VertexId meeting;
        const auto relax = [&](VertexId vertex, Cost cost, VertexId parent) {
            if (cost >= branch.cost(vertex)) return;
            const Cost rest = tree_.cost(vertex);
            if (cost + rest < best) std::tie(best, meeting) = std::pair{cost + rest, vertex};
            // Only at a root may the tree's cost be more than the least.
            const bool is_least = rest < kInfinity && tree_.parent(vertex).valid();
            branch.improve(vertex, cost, parent, cost + (is_least ? rest : bound(vertex)));
        };
        branch.reset(graph_.vertex_count());
        for (const Terminal& terminal : goal) relax(terminal.vertex, terminal.cost, {});
        while (branch.min_key() < best) {
            if (++settled_ > most_settled) return false;
            const VertexId vertex = branch.settle();
            const Cost cost = branch.cost(vertex);
            for_each_arc<opposite(D)>(graph_, costing_, vertex,
                                      [&](VertexId other, Cost weight) { relax(other, cost + weight, vertex); });
        }
        for (VertexId next; meeting.valid() && (next = branch.parent(meeting)).valid(); meeting = next)
            tree_.relax(next, best - branch.cost(next), meeting);
        return true;
    }

    Quantities used_up_to(const Terminal& end, const Terminals& start) const {
        Quantities used = end.used;
        VertexId vertex = end.vertex;
        for (VertexId parent; (parent = tree_.parent(vertex)).valid(); vertex = parent)
            used +=
                D == Direction::forward ? used_on_arc(costing_, parent, vertex) : used_on_arc(costing_, vertex, parent);
        return used + cheapest_at(start, vertex).used;
    }

    PathFinder& finder_;
    const Method& method_;
    const Costing& costing_;
    const Graph& graph_;
    SearchTree& tree_;
    std::span<const Terminals> goals_;
    bool is_guided_;
    std::size_t settled_ = 0;  ///< By the searches towards this tree.
    IdVector<VertexId, bool> is_end_;
    std::vector<End> ends_;
};

}  // namespace

void search_one_to_many(PathFinder& finder, const Method& method, std::span<const Terminals> sources,
                        std::span<const Terminals> targets, const RowSink& sink) {
    const std::size_t width = targets.size();
    if (sources.size() <= width) {
        OneToManySearch<Direction::forward> search{finder, method, targets};
        for (const Terminals& source : sources) {
            std::vector<Cell> row(width);
            search.search(source, [&](std::size_t column, const Cell& cell) { row[column] = cell; });
            sink(row);
        }
        return;
    }
    OneToManySearch<Direction::backward> search{finder, method, sources};
    std::vector<Cell> cells(sources.size() * width);
    for (std::size_t column = 0; column < width; ++column) {
        search.search(targets[column], [&](std::size_t row, const Cell& cell) { cells[row * width + column] = cell; });
    }
    for (std::size_t row = 0; row < sources.size(); ++row) sink(std::span{cells}.subspan(row * width, width));
}

}  // namespace chemin

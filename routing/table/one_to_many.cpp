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
    OneToManySearch(SearchTree& tree, const Costing& costing, std::span<const Terminals> goals)
        : tree_{tree}, costing_{costing}, graph_{costing.graph()}, is_end_(graph_.vertex_count()) {
        for (std::size_t place = 0; place < goals.size(); ++place) {
            for (const Terminal& terminal : goals[place]) {
                ends_.push_back({terminal.vertex, &terminal, place});
                is_end_[terminal.vertex] = true;
            }
        }
        std::ranges::stable_sort(ends_, {}, &End::vertex);
    }

    /// Calls `found(place, cell)` for each goal that has a route. `count` is the number of goals.
    void search(const Terminals& start, std::size_t count, auto found) {
        tree_.reset(graph_.vertex_count());
        for (const Terminal& terminal : start) tree_.relax(terminal.vertex, terminal.cost, {});
        std::vector<Best> best(count);
        Cost limit = kInfinity;
        grow<D>(tree_, graph_, costing_, limit, [&](VertexId vertex, Cost cost) {
            if (!is_end_[vertex]) return;
            for (const End& end : equal_range_by(ends_, vertex, &End::vertex)) {
                Best& known = best[end.place];
                const bool is_first = known.terminal == nullptr;
                if (cost + end.terminal->cost < known.cost) known = {cost + end.terminal->cost, end.terminal};
                if (is_first && --count == 0) limit = std::ranges::max(best, {}, &Best::cost).cost;
            }
        });
        for (std::size_t place = 0; place < best.size(); ++place) {
            const auto [cost, terminal] = best[place];
            if (terminal != nullptr) found(place, Cell::of(costing_, cost, used_up_to(*terminal, start)));
        }
    }

private:
    struct End {
        VertexId vertex;
        const Terminal* terminal;
        std::size_t place;
    };
    struct Best {
        Cost cost = kInfinity;
        const Terminal* terminal = nullptr;
    };

    Quantities used_up_to(const Terminal& end, const Terminals& start) const {
        const Roads& roads = costing_.roads();
        Quantities used = end.used;
        VertexId vertex = end.vertex;
        for (VertexId parent; (parent = tree_.parent(vertex)).valid(); vertex = parent) {
            const auto [tail, head] = D == Direction::forward ? std::pair{parent, vertex} : std::pair{vertex, parent};
            used += passing_quantities(roads, roads.directed_edge_of[tail]);
            used.duration += Duration{graph_.cost_of_arc(tail, head)};
        }
        return used + cheapest_at(start, vertex).used;
    }

    SearchTree& tree_;
    const Costing& costing_;
    const Graph& graph_;
    IdVector<VertexId, bool> is_end_;
    std::vector<End> ends_;
};

}  // namespace

void search_one_to_many(SearchTree& tree, const Costing& costing, std::span<const Terminals> sources,
                        std::span<const Terminals> targets, const RowSink& sink) {
    const std::size_t width = targets.size();
    if (sources.size() <= width) {
        OneToManySearch<Direction::forward> search{tree, costing, targets};
        for (const Terminals& source : sources) {
            std::vector<Cell> row(width);
            search.search(source, width, [&](std::size_t column, const Cell& cell) { row[column] = cell; });
            sink(row);
        }
        return;
    }
    OneToManySearch<Direction::backward> search{tree, costing, sources};
    std::vector<Cell> cells(sources.size() * width);
    for (std::size_t column = 0; column < width; ++column) {
        search.search(targets[column], sources.size(),
                      [&](std::size_t row, const Cell& cell) { cells[row * width + column] = cell; });
    }
    for (std::size_t row = 0; row < sources.size(); ++row) sink(std::span{cells}.subspan(row * width, width));
}

}  // namespace chemin

#include "routing/table/table_finder.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <unordered_map>

#include "routing/route_weight.hpp"
#include "routing/table/direct_route.hpp"
#include "routing/table/hub_table.hpp"
#include "routing/table/one_to_many.hpp"
#include "routing/table/pair_table.hpp"
#include "routing/table/timed_table.hpp"

namespace chemin {
namespace {

/// The rows or the columns that are searched: each place's nearest snap and then, if it has one, its fallback.
struct Axis {
    Axis(const Costing& costing, const TablePlaces& places, Direction direction) {
        const bool is_rows = direction == Direction::forward;
        const LiveNetwork& network = costing.network();
        std::map<std::vector<ComponentId>, std::uint32_t> numbers;
        const auto add = [&](const Snap& snap) {
            snaps.push_back(&snap);
            terminals.push_back(is_rows ? source_terminals(costing, snap) : target_terminals(costing, snap));
            std::vector<ComponentId> components;
            for (const Position position : (is_rows ? departures : arrivals)(*network.roads, snap)) {
                components.push_back(network.stored.components.of[position.vertex]);
            }
            component_groups.push_back(numbers.emplace(std::move(components), numbers.size()).first->second);
        };
        for (const std::size_t place : is_rows ? places.sources : places.targets) {
            assert(place < places.candidates.size());
            const auto& [nearest, fallback] = places.candidates[place];
            add(nearest);
            if (!fallback.is_at(nearest)) add(fallback);
            first.push_back(snaps.size());
        }
    }

    std::vector<Seed> all_seeds() const {
        std::vector<Seed> seeds;
        for (const Terminals& of_snap : terminals) seeds.insert(seeds.end(), of_snap.begin(), of_snap.end());
        return seeds;
    }

    std::size_t place_count() const { return first.size() - 1; }

    std::vector<std::size_t> first{0};  ///< Where each place starts in the lists below.
    std::vector<const Snap*> snaps;
    std::vector<Terminals> terminals;
    std::vector<std::uint32_t> component_groups;  ///< Equal for snaps whose vertices lie in the same components.
};

/// Adds to searched rows what a search does not see: routes within one road, and the choice of fallbacks.
class RowFinisher {
public:
    RowFinisher(const Method& method, Router& router, const Axis& rows, const Axis& columns, const RowSink& sink)
        : method_{method},
          costing_{method.costing},
          router_{router},
          rows_{rows},
          columns_{columns},
          sink_{sink},
          known_below_{method.hierarchy ? Hierarchy::kMaxDistance : kInfinity},
          columns_by_edge_{costing_.roads(),
                           [&](auto add) {
                               for (std::size_t column = 0; column < columns.snaps.size(); ++column)
                                   add(*columns.snaps[column], column);
                           }},
          finished_(columns.place_count()) {}

    void take(std::span<Cell> cells) {
        const std::size_t row = next_row_++;
        neighbours_.clear();
        columns_by_edge_.add_neighbours(*rows_.snaps[row], neighbours_);
        for (const std::size_t column : neighbours_)
            try_direct(costing_, *rows_.snaps[row], *columns_.snaps[column], cells[column]);
        if (next_row_ < rows_.first[place_ + 1]) return nearest_row_.assign(cells.begin(), cells.end());

        const std::array<std::span<const Cell>, 2> own{row == rows_.first[place_] ? cells : nearest_row_, cells};
        for (std::size_t target = 0; target < finished_.size(); ++target) {
            const Cell& nearest = own[0][columns_.first[target]];
            finished_[target] = is_final(nearest) ? nearest : fall_back(own, target);
        }
        ++place_;
        sink_(finished_);
    }

private:
    /// Whether a cell needs no more work. A hierarchy misses routes that cost `kMaxDistance` or more, so a direct route
    /// that costs as much need not be the best.
    bool is_final(const Cell& cell) const { return cell.cost < known_below_ && cell.is_settled(); }

    /// Chooses among the nearest snaps and the fallbacks of one source and one target, as `Fallbacks::choose` does.
    /// `own` holds the searched rows of the source's two candidates.
    Cell fall_back(const std::array<std::span<const Cell>, 2>& own, std::size_t target) {
        std::optional<std::pair<std::size_t, std::size_t>> best;
        double least = std::numeric_limits<double>::infinity();
        const std::size_t first_row = rows_.first[place_];
        for (std::size_t column = columns_.first[target]; column < columns_.first[target + 1]; ++column) {
            for (std::size_t row = first_row; row < next_row_; ++row) {
                const double total_metres = rows_.snaps[row]->metres_away + columns_.snaps[column]->metres_away;
                if (total_metres >= least || !(own[row - first_row][column].has_route() || connects(row, column)))
                    continue;
                least = total_metres;
                best = {row, column};
            }
        }
        if (!best) return {};
        const auto [row, column] = *best;
        const Cell& cell = own[row - first_row][column];
        if (is_final(cell) || !method_.hierarchy) return cell;
        return cell.has_route() || has_open_path(row, column) ? beyond_hierarchy(row, column) : Cell{};
    }

    /// Whether a pair for which the search found no route still counts as connected, as in `Fallbacks`.
    bool connects(std::size_t row, std::size_t column) {
        if (costing_.closes_roads()) return method_.hierarchy && has_open_path(row, column);
        const auto ask = [&] {
            return router_.fallbacks().connects(method_, std::array{*rows_.snaps[row], *columns_.snaps[column]}, false);
        };
        // On one road, the order of the two snaps matters as well as their components.
        bool is_on_one_road = false;
        for_each_edge_at(costing_.roads(), *rows_.snaps[row], [&](EdgeId own) {
            for_each_edge_at(costing_.roads(), *columns_.snaps[column],
                             [&](EdgeId other) { is_on_one_road |= own == other; });
        });
        if (is_on_one_road) return ask();
        const auto [known, is_new] = connected_.try_emplace(std::uint64_t{rows_.component_groups[row]} << 32 |
                                                            columns_.component_groups[column]);
        if (is_new) known->second = ask();
        return known->second;
    }

    /// Whether there is a route for a pair for which the hierarchy found none.
    bool has_open_path(std::size_t row, std::size_t column) {
        if (!misses_no_path_) misses_no_path_ = method_.misses_no_path({rows_.all_seeds(), columns_.all_seeds()});
        if (*misses_no_path_) return false;
        WorkLimit::spend();
        return router_.finder().connects(method_,
                                         {seeds_of(rows_.terminals[row]), seeds_of(columns_.terminals[column])});
    }

    /// Computes a cell for which some sum along the route is too large for the hierarchy's 32 bits.
    Cell beyond_hierarchy(std::size_t row, std::size_t column) {
        const std::optional<Route> route =
            router_.join(method_, std::array{*rows_.snaps[row], *columns_.snaps[column]}, false);
        return route ? Cell::of(costing_, cost_of(costing_, route->legs.front()), route->used()) : Cell{};
    }

    const Method& method_;
    const Costing& costing_;
    Router& router_;
    const Axis& rows_;
    const Axis& columns_;
    const RowSink& sink_;
    Cost known_below_;
    std::optional<bool> misses_no_path_;
    SnapsByEdge columns_by_edge_;
    std::unordered_map<std::uint64_t, bool> connected_;
    std::vector<Cell> nearest_row_;  ///< The row of a nearest snap, while that of its fallback is awaited.
    std::vector<Cell> finished_;
    std::vector<std::size_t> neighbours_;
    std::size_t next_row_ = 0;
    std::size_t place_ = 0;
};

}  // namespace

void find_table(const Method& method, Router& router, Rphast& rphast, const TablePlaces& places, WantedValues wanted,
                const RowSink& sink) {
    if (method.costing.varies()) return find_timed_table(method, router, places, wanted, sink);
    const Axis rows{method.costing, places, Direction::forward};
    const Axis columns{method.costing, places, Direction::backward};
    RowFinisher finisher{method, router, rows, columns, sink};
    const RowSink finish = [&](std::span<Cell> cells) { finisher.take(cells); };
    if (method.hub_labels != nullptr && cost_tells_all(method.costing, wanted)) {
        look_up_table(*method.hub_labels, rows.terminals, columns.terminals, finish);
    } else if (method.hierarchy && suits_pair_queries(method, rows.snaps.size() * columns.snaps.size(), wanted)) {
        query_each_pair(router.finder().hierarchy_query(), method, rows.terminals, columns.terminals, wanted, finish);
    } else if (method.hierarchy) {
        rphast.run(method, rows.terminals, columns.terminals, wanted, finish);
    } else {
        search_one_to_many(router.finder(), method, rows.terminals, columns.terminals, finish);
    }
}

}  // namespace chemin

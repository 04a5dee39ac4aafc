#include "routing/table/nearest_table.hpp"

#include <numeric>

#include "routing/table/direct_route.hpp"
#include "routing/table/shortlists.hpp"
#include "support/sorted.hpp"

namespace chemin {
namespace {

/// A shortlist takes a place's nearest snap and its fallback alike, so its costs are only lower bounds of the cells.
/// The cells come from small tables, between nearby sources and the targets on their shortlists. A source is done once
/// no target beyond its shortlist could beat them.
class NearestFinder {
public:
    NearestFinder(const Method& method, Router& router, Rphast& rphast, const TablePlaces& places, WantedValues wanted,
                  std::size_t count)
        : method_{method},
          router_{router},
          rphast_{rphast},
          places_{places},
          wanted_{wanted},
          count_{count},
          rows_(places.sources.size()),
          open_rows_(places.sources.size()) {
        std::iota(open_rows_.begin(), open_rows_.end(), 0);
    }

    std::vector<NearestCells> run() && {
        for (std::size_t length = count_ + count_ / 4 + 2; shortlists_pay(length); length *= 4) try_shortlists(length);
        std::vector<std::size_t> all(places_.targets.size());
        std::iota(all.begin(), all.end(), 0);
        if (!open_rows_.empty()) fill(open_rows_, all);
        return std::move(rows_);
    }

private:
    static constexpr std::size_t kRowsPerTable = 2 * Lanes::kCount;

    /// An entry of a shortlist takes about as long as a sweep for `Lanes::kCount` rows does.
    bool shortlists_pay(std::size_t length) const {
        constexpr std::size_t kLongest = 300;
        constexpr std::size_t kLeastTargets = 300;
        return method_.hierarchy && length <= kLongest && open_rows_.size() > std::max(kRowsPerTable, 16 * length) &&
               places_.targets.size() > std::max(kLeastTargets, 16 * length);
    }

    const SnapCandidates& source(std::size_t row) const { return places_.candidates[places_.sources[row]]; }
    const SnapCandidates& target(std::size_t column) const { return places_.candidates[places_.targets[column]]; }

    Terminals terminals_of_both(const SnapCandidates& snaps, auto terminals_of) const {
        Terminals terminals = terminals_of(method_.costing, snaps.front());
        if (!snaps.back().is_at(snaps.front()))
            std::ranges::copy(terminals_of(method_.costing, snaps.back()), std::back_inserter(terminals));
        return terminals;
    }

    std::vector<std::vector<NearTarget>> shortlists_of_open_rows(std::size_t length) {
        BothWays<std::vector<Terminals>> terminals;
        for (const std::size_t row : open_rows_)
            terminals.forward.push_back(terminals_of_both(source(row), source_terminals));
        for (std::size_t column = 0; column < places_.targets.size(); ++column)
            terminals.backward.push_back(terminals_of_both(target(column), target_terminals));
        return find_shortlists(rphast_.select(method_, terminals.forward, terminals.backward), length);
    }

    void try_shortlists(std::size_t length) {
        // Edges are numbered along a curve, so this brings nearby sources together.
        std::ranges::sort(open_rows_, {}, [&](std::size_t row) { return std::pair{source(row).front().edge, row}; });
        const std::vector<std::vector<NearTarget>> shortlists = shortlists_of_open_rows(length);
        const SnapsByEdge targets_by_edge{method_.costing.roads(), [&](auto add) {
                                              for (std::size_t column = 0; column < places_.targets.size(); ++column) {
                                                  for (const Snap& snap : target(column)) add(snap, column);
                                              }
                                          }};
        std::vector<std::size_t> still_open;
        for (std::size_t first = 0; first < open_rows_.size(); first += kRowsPerTable) {
            const auto rows = std::span{open_rows_}.subspan(first, std::min(kRowsPerTable, open_rows_.size() - first));
            std::vector<std::size_t> columns;
            for (std::size_t i = 0; i < rows.size(); ++i) {
                for (const NearTarget& near : shortlists[first + i]) columns.push_back(near.target);
                std::vector<std::size_t> neighbours;
                for (const Snap& snap : source(rows[i])) targets_by_edge.add_neighbours(snap, neighbours);
                columns.insert(columns.end(), neighbours.begin(), neighbours.end());
            }
            sort_unique(columns);
            if (!columns.empty()) fill(rows, columns);
            for (std::size_t i = 0; i < rows.size(); ++i) {
                if (!is_done(rows_[rows[i]], shortlists[first + i], length)) still_open.push_back(rows[i]);
            }
        }
        open_rows_ = std::move(still_open);
    }

    bool is_done(const NearestCells& row, std::span<const NearTarget> shortlist, std::size_t length) const {
        const NearTarget others =
            shortlist.size() == length ? shortlist.back() : NearTarget{Hierarchy::kMaxDistance - 1};
        return row.cells.size() == count_ && NearTarget{row.cells.back().cost, row.columns.back()} <= others;
    }

    /// Gives each of `rows` its nearest among `columns`, which must be in order.
    void fill(std::span<const std::size_t> rows, std::span<const std::size_t> columns) {
        TablePlaces part{places_.candidates, {}, {}};
        for (const std::size_t row : rows) part.sources.push_back(places_.sources[row]);
        for (const std::size_t column : columns) part.targets.push_back(places_.targets[column]);
        auto row = rows.begin();
        find_table(method_, router_, rphast_, part, wanted_, [&](std::span<Cell> cells) {
            NearestCells& nearest = rows_[*row++] = NearestCells::of(cells, count_);
            for (std::size_t& column : nearest.columns) column = columns[column];
        });
    }

    const Method& method_;
    Router& router_;
    Rphast& rphast_;
    const TablePlaces& places_;
    WantedValues wanted_;
    std::size_t count_;
    std::vector<NearestCells> rows_;
    std::vector<std::size_t> open_rows_;
};

}  // namespace

NearestCells NearestCells::of(std::span<const Cell> row, std::size_t count) {
    std::vector<NearTarget> heap;  // The dearest is on top.
    for (std::size_t column = 0; column < row.size(); ++column) {
        const NearTarget offered{row[column].cost, column};
        if (!row[column].has_route() || (heap.size() == count && offered > heap.front())) continue;
        heap.push_back(offered);
        std::ranges::push_heap(heap);
        if (heap.size() <= count) continue;
        std::ranges::pop_heap(heap);
        heap.pop_back();
    }
    std::ranges::sort_heap(heap);
    NearestCells nearest;
    for (const NearTarget& near : heap) {
        nearest.columns.push_back(near.target);
        nearest.cells.push_back(row[near.target]);
    }
    return nearest;
}

std::vector<NearestCells> find_nearest(const Method& method, Router& router, Rphast& rphast, const TablePlaces& places,
                                       WantedValues wanted, std::size_t count) {
    return NearestFinder{method, router, rphast, places, wanted, count}.run();
}

}  // namespace chemin

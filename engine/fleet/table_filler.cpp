#include "engine/fleet/table_filler.hpp"

#include "engine/bulk_work.hpp"
#include "routing/table/table_finder.hpp"
#include "support/parallel.hpp"
#include "support/sorted.hpp"

namespace chemin {
namespace {

using fleet::LocationId;
using fleet::Matrix;

constexpr std::array kMatricesOfTable{&fleet::TravelTable::seconds, &fleet::TravelTable::metres,
                                      &fleet::TravelTable::costs};

Matrix::Value matrix_value(double value) {
    if (value >= Matrix::kNoWay) throw Refusal{Code::too_big, "A leg is too long or too dear for a fleet's table"};
    return static_cast<Matrix::Value>(std::lrint(value));
}

fleet::TravelTable blank_table(WantedValues wanted, const auto& shape) {
    return {Matrix{shape}, wanted.length ? Matrix{shape} : Matrix{}, wanted.price ? Matrix{shape} : Matrix{}};
}

void store(fleet::TravelTable& table, LocationId from, LocationId to, const Cell& cell, const Tariff& tariff) {
    const auto set = [&](Matrix& matrix, double value) {
        if (!matrix.empty()) matrix.at(from, to) = cell.has_route() ? matrix_value(value) : Matrix::kNoWay;
    };
    set(table.seconds, cell.duration.units());
    set(table.metres, cell.length.units());
    set(table.costs, (cell.price - tariff.hour_price * fleet::hours(cell.duration)) * kFleetPriceParts);
}

}  // namespace

TableFiller::TableFiller(const Transaction& map, const Spots& spots, std::shared_ptr<const fleet::Cells> cells,
                         bool goes_by_clock)
    : map_{map}, spots_{spots}, cells_{std::move(cells)} {
    for (const std::optional<Spot>& spot : spots) {
        SnapCandidates& snaps = snaps_.emplace_back(spot ? spot->snaps : SnapCandidates{});
        // A place on a road that closes at times is then served from the nearest that is always open.
        if (goes_by_clock) snaps[0] = snaps[1];
    }
}

std::size_t TableFiller::cell_count() const {
    return cells_ ? cells_->pair_count() * fleet::Cells::kSize * fleet::Cells::kSize : spots_.size() * spots_.size();
}

/// A vehicle with an open end needs no leg to serve a place, but it does need a road there.
void TableFiller::find(const Method& method, WantedValues wanted, WorkspacePool::Lease& workspace,
                       std::span<const LocationId> sources, std::span<const LocationId> targets,
                       const Taker& take) const {
    TablePlaces places{snaps_, {}, {}};
    std::vector<std::size_t> rows;
    std::vector<std::size_t> columns;
    const auto is_somewhere = [&](LocationId place) { return place == fleet::kAnywhere || spots_[place]; };
    const auto take_without_leg = [&](std::size_t row, std::size_t column) {
        take(row, column, is_somewhere(sources[row]) && is_somewhere(targets[column]) ? Cell{0} : Cell{});
    };
    for (std::size_t column = 0; column < targets.size(); ++column) {
        if (spots_[targets[column]]) columns.push_back(column);
        for (std::size_t row = 0; row < sources.size() && !spots_[targets[column]]; ++row)
            take_without_leg(row, column);
    }
    for (std::size_t row = 0; row < sources.size(); ++row) {
        if (spots_[sources[row]]) rows.push_back(row);
        for (std::size_t column = 0; column < targets.size() && !spots_[sources[row]]; ++column)
            take_without_leg(row, column);
    }
    if (rows.empty() || columns.empty()) return;
    for (const std::size_t row : rows) places.sources.push_back(sources[row].value);
    for (const std::size_t column : columns) places.targets.push_back(targets[column].value);
    auto row = rows.begin();
    wanted.duration = true;
    find_table(method, workspace.router(), workspace.rphast(), places, wanted, [&](std::span<Cell> cells) {
        for (std::size_t i = 0; i < cells.size(); ++i) take(*row, columns[i], cells[i]);
        ++row;
    });
}

fleet::TravelTable TableFiller::table(const Method& method, WantedValues wanted) const {
    if (cells_) return table_by_cells(method, wanted);
    std::vector<LocationId> all;
    for (const LocationId place : spots_.ids()) all.push_back(place);
    return table_between(method, wanted, all);
}

fleet::TravelTable TableFiller::table_between(const Method& method, WantedValues wanted,
                                              std::span<const LocationId> places) const {
    constexpr std::size_t kLeastRows = 64;
    constexpr std::size_t kMostRows = 1024;
    fleet::TravelTable table = blank_table(wanted, places.size());
    const std::size_t blocks = (places.size() / kMostRows / thread_count() + 1) * thread_count();
    const auto fill_block = [&](WorkspacePool::Lease& workspace, std::size_t first, std::size_t last) {
        find(method, wanted, workspace, places.subspan(first, last - first), places,
             [&](std::size_t row, std::size_t column, const Cell& cell) {
                 store(table, LocationId{first + row}, LocationId{column}, cell, method.costing.tariff());
             });
    };
    for_each_block(map_.workspaces(), places.size(), std::max(places.size() / blocks + 1, kLeastRows),
                   Progress::unseen(), fill_block);
    return table;
}

fleet::TravelTable TableFiller::table_by_cells(const Method& method, WantedValues wanted) const {
    // Cells that follow each other have most of their near ones in common.
    constexpr std::size_t kCellsPerBlock = 6;
    const fleet::Cells& cells = *cells_;
    fleet::TravelTable table = blank_table(wanted, cells_);
    const auto fill_block = [&](WorkspacePool::Lease& workspace, std::size_t first, std::size_t last) {
        std::vector<LocationId> sources;
        std::vector<fleet::CellId> near;
        for (const fleet::CellId cell : IdRange<fleet::CellId>{first, last}) {
            std::ranges::copy(cells.members(cell), std::back_inserter(sources));
            std::ranges::copy(cells.near(cell), std::back_inserter(near));
        }
        sort_unique(near);
        std::vector<LocationId> targets;
        for (const fleet::CellId cell : near) std::ranges::copy(cells.members(cell), std::back_inserter(targets));
        find(method, wanted, workspace, sources, targets, [&](std::size_t row, std::size_t column, const Cell& cell) {
            if (cells.pair_of(cells.cell_of(sources[row]), cells.cell_of(targets[column])) != fleet::Cells::kFar)
                store(table, sources[row], targets[column], cell, method.costing.tariff());
        });
    };
    // The cell of the depots is near all others, so it has a block of its own.
    for_each_block(map_.workspaces(), (cells.count() + kCellsPerBlock - 2) / kCellsPerBlock + 1, 1, Progress::unseen(),
                   [&](WorkspacePool::Lease& workspace, std::size_t block, std::size_t /*end*/) {
                       const std::size_t last = 1 + block * kCellsPerBlock;
                       fill_block(workspace, block == 0 ? 0 : last - kCellsPerBlock, std::min(last, cells.count()));
                   });
    const IdVector<fleet::CellId, LocationId> middles = centres(table.seconds);
    fleet::TravelTable between = table_between(method, wanted, middles);
    for (const auto matrix : kMatricesOfTable) {
        if (!(table.*matrix).empty()) (table.*matrix).set_centres(middles, std::move(between.*matrix));
    }
    return table;
}

/// Of each cell, the place that is nearest to its others and to the depots.
IdVector<fleet::CellId, LocationId> TableFiller::centres(Matrix& seconds) const {
    IdVector<fleet::CellId, LocationId> found;
    for (const fleet::CellId cell : cells_->ids()) {
        found.push_back(std::ranges::min(cells_->members(cell), {}, [&](LocationId place) {
            double sum = 0;
            for (const LocationId other : cells_->members(cell))
                sum += static_cast<double>(seconds.at(place, other)) + seconds.at(other, place);
            for (const LocationId depot : cells_->members(fleet::Cells::kOfDepots))
                sum +=
                    seconds.at(place, depot) == Matrix::kNoWay || seconds.at(depot, place) == Matrix::kNoWay ? 1e12 : 0;
            return sum;
        }));
    }
    return found;
}

std::vector<LocationId> TableFiller::sample() const {
    constexpr std::size_t kGroups = 12;
    constexpr std::size_t kPerGroup = 5;
    std::vector<LocationId> places;
    for (const LocationId place : spots_.ids()) {
        if (spots_[place]) places.push_back(place);
    }
    if (places.size() <= kGroups * kPerGroup) return places;
    std::ranges::stable_sort(places, {},
                             [&](LocationId place) { return hilbert_key(snaps_[place.value][0].location); });
    std::vector<LocationId> chosen;
    for (std::size_t group = 0; group < kGroups; ++group)
        std::copy_n(&places[group * places.size() / kGroups], kPerGroup, std::back_inserter(chosen));
    return chosen;
}

}  // namespace chemin

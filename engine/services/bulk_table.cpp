#include "engine/bulk_table.hpp"

#include <algorithm>
#include <numeric>

#include "engine/bulk_work.hpp"
#include "engine/query.hpp"
#include "engine/row_adjustment.hpp"
#include "engine/transit/transit_table.hpp"

namespace chemin {
namespace {

constexpr std::size_t kTransitRowsPerBlock = 16;

/// The rows that one call of `find_table` is best given.
std::size_t rows_per_block(const Method& method, std::size_t rows, std::size_t columns, std::size_t threads) {
    const std::size_t even_share = (rows + threads - 1) / threads;
    // Each block prepares the targets anew. But its sweeps pass all vertices above any of its sources.
    if (!method.costing.varies() && method.hierarchy) return std::clamp<std::size_t>(even_share, Lanes::kCount, 1024);
    if (method.costing.varies() || rows <= columns) return 1;
    // Without a hierarchy, the searches run back from the columns, and the block's cells are held whole.
    constexpr std::size_t kMostCells = 2'000'000;
    return std::max<std::size_t>(std::min(even_share, kMostCells / std::max<std::size_t>(columns, 1)), 1);
}

class BulkTableFinder {
public:
    /// `transit` is null for a table on roads alone.
    BulkTableFinder(Query& query, const Request& request, BulkTable& table, TransitTable* transit)
        : options_{request.options},
          transit_{transit},
          table_{table},
          sources_{query.selected(options_.sources)},
          destinations_{query.selected(options_.destinations)},
          method_{transit != nullptr
                      ? transit->method()
                      : query.method_for_table(sources_.size(), destinations_.size(), wanted_values(options_))},
          waypoints_{query.waypoints()},
          candidates_(waypoints_.size()) {
        table.places.resize(waypoints_.size());
    }

    void snap_all(WorkspacePool& pool, Progress& progress) {
        constexpr std::size_t kPlacesPerBlock = 256;
        for_each_block(pool, waypoints_.size(), kPlacesPerBlock, progress,
                       [&](WorkspacePool::Lease& lease, std::size_t first, std::size_t last) {
                           snap(lease.router().snapper(), first, last);
                       });
        for (std::size_t column = 0; column < destinations_.size(); ++column) {
            if (table_.places[destinations_[column]].fault) continue;
            columns_.push_back(column);
            target_snaps_.push_back(candidates_[destinations_[column]].front());
        }
        if (transit_ == nullptr) return;
        std::vector<std::size_t> with_roads;
        with_roads.reserve(columns_.size());
        for (const std::size_t column : columns_) with_roads.push_back(destinations_[column]);
        transit_->set_destinations(WorkspacePool::Lease{pool}.router(), waypoints_, with_roads);
    }

    void find_all(WorkspacePool& pool, Progress& progress) const {
        const std::size_t rows = sources_.size();
        const std::size_t size = transit_ != nullptr ? kTransitRowsPerBlock
                                                     : rows_per_block(method_, rows, columns_.size(),
                                                                      table_.is_in_order ? 1 : bulk_thread_count());
        const BlockWork work = [&](WorkspacePool::Lease& lease, std::size_t first, std::size_t last) {
            find_rows(lease, first, last);
        };
        if (!table_.is_in_order) return for_each_block(pool, rows, size, progress, work);
        WorkspacePool::Lease lease{pool};
        for (std::size_t first = 0; first < rows; first += size) work(lease, first, std::min(first + size, rows));
    }

private:
    void snap(Snapper& snapper, std::size_t first, std::size_t last) {
        std::vector<Waypoint> good;
        std::copy_if(&waypoints_[first], waypoints_.data() + last, std::back_inserter(good),
                     [&](const Waypoint& waypoint) { return !table_.places[waypoint.number].fault; });
        std::vector<SnapCandidates> found;
        try {
            found = snapper.candidates(method_, good);
        } catch (const Refusal&) {
            std::erase_if(good, [&](const Waypoint& waypoint) { return !has_road(snapper, waypoint); });
            found = snapper.candidates(method_, good);
        }
        for (std::size_t i = 0; i < good.size(); ++i) {
            table_.places[good[i].number].offset = found[i].front().metres_away;
            candidates_[good[i].number] = std::move(found[i]);
        }
    }

    bool has_road(Snapper& snapper, const Waypoint& waypoint) try {
        snapper.require_nearest(method_.costing, waypoint, waypoint.number);
        return true;
    } catch (const Refusal& refusal) {
        table_.places[waypoint.number].fault = refusal;
        return false;
    }

    void find_rows(WorkspacePool::Lease& lease, std::size_t first, std::size_t last) const {
        const auto is_empty = [&](std::size_t row) { return columns_.empty() || table_.places[sources_[row]].fault; };
        TablePlaces places;
        const auto add = [&](std::vector<std::size_t>& side, std::size_t place) {
            side.push_back(places.candidates.size());
            places.candidates.push_back(candidates_[place]);
        };
        places.candidates.reserve(columns_.size() + last - first);
        for (const std::size_t column : columns_) add(places.targets, destinations_[column]);
        for (std::size_t row = first; row < last; ++row) {
            if (!is_empty(row)) add(places.sources, sources_[row]);
        }

        std::size_t row = first;
        const auto pass_empty_rows = [&] {
            for (; row < last && is_empty(row); ++row) table_.take_row(row, std::vector<Cell>(destinations_.size()));
        };
        pass_empty_rows();
        if (places.sources.empty()) return;
        std::vector<Cell> widened(columns_.size() < destinations_.size() ? destinations_.size() : 0);
        const RowSink take = [&](std::span<Cell> cells) {
            adjust_row(method_.costing, options_, candidates_[sources_[row]].front(), target_snaps_, cells);
            for (std::size_t i = 0; i < cells.size() && !widened.empty(); ++i) widened[columns_[i]] = cells[i];
            table_.take_row(row++, widened.empty() ? cells : widened);
            pass_empty_rows();
        };
        if (transit_ != nullptr) return transit_->find_rows(lease.router(), places, take);
        find_table(method_, lease.router(), lease.rphast(), places, wanted_values(options_), take);
    }

    const RequestOptions& options_;
    TransitTable* transit_;
    BulkTable& table_;
    std::vector<std::size_t> sources_;
    std::vector<std::size_t> destinations_;
    Method method_;
    std::vector<Waypoint> waypoints_;
    std::vector<SnapCandidates> candidates_;
    std::vector<std::size_t> columns_;  ///< Those whose destination has a road.
    std::vector<Snap> target_snaps_;    ///< Of the same.
};

}  // namespace

void Engine::bulk_table(const Request& request, BulkTable& table, Progress& progress) const {
    Query query{*this, Service::table, request};
    std::optional<TransitTable> transit;
    request.options.transit ? void(transit.emplace(*this, query, request.options))
                            : TransitQuery::expect_none(request.options);
    BulkTableFinder finder{query, request, table, transit ? &*transit : nullptr};
    progress.begin("places");
    finder.snap_all(workspaces(), progress);
    table.start();
    progress.begin("table");
    finder.find_all(workspaces(), progress);
}

std::vector<std::uint32_t> nearest_columns(std::span<const Cell> cells, std::size_t count) {
    std::vector<std::uint32_t> columns(cells.size());
    std::iota(columns.begin(), columns.end(), 0);
    const auto end = columns.begin() + static_cast<std::ptrdiff_t>(std::min(count, cells.size()));
    std::ranges::partial_sort(columns, end, {}, [&](std::uint32_t column) {
        return std::pair{cells[column].cost, column};
    });
    return {columns.begin(),
            std::find_if(columns.begin(), end, [&](std::uint32_t column) { return !cells[column].has_route(); })};
}

}  // namespace chemin

#include <fmt/core.h>

#include <numeric>

#include "engine/bulk_work.hpp"
#include "engine/query.hpp"
#include "engine/results/route_details.hpp"
#include "engine/services/table_rows.hpp"
#include "engine/transit/transit_table.hpp"
#include "routing/table/nearest_table.hpp"
#include "support/parallel.hpp"

namespace chemin {
namespace {

/// Snaps a table's places, and then finds its rows in blocks.
class TableRun {
public:
    TableRun(Query& query, TableJob& job, Progress& progress)
        : query_{query},
          request_{query.request()},
          job_{job},
          progress_{progress},
          waypoints_{query.waypoints()},
          sources_{query.selected(request_.sources)},
          destinations_{query.selected(request_.destinations)},
          candidates_(waypoints_.size()) {
        job.places.resize(waypoints_.size());
        if (!job.source_count) return;
        if (!request_.sources.empty() || !request_.destinations.empty())
            throw Refusal{Code::invalid_options,
                          "sources and destinations choose from one list of places, not from two"};
        sources_.resize(*job.source_count);
        destinations_.erase(destinations_.begin(), destinations_.begin() + std::ssize(sources_));
    }

    api::Matrix run() {
        check_size();
        request_.transit ? void(transit_.emplace(query_)) : option::expect_no_transit(request_);
        const Method method =
            transit_ ? transit_->method() : query_.method_for_table(sources_.size(), destinations_.size(), wanted_);
        progress_.begin("places");
        constexpr std::size_t kPlacesPerBlock = 256;
        in_blocks(waypoints_.size(), job_.is_in_order ? SIZE_MAX : kPlacesPerBlock,
                  std::bind_front(&TableRun::snap, this, std::cref(method)));
        choose_targets();
        job_.start(sources_.size(), width());
        progress_.begin("table");
        straight_columns_.resize(request_.fallback_speed && !job_.tolerates_faults ? sources_.size() : 0);
        in_blocks(sources_.size(), rows_per_block(method),
                  std::bind_front(&TableRun::find_rows, this, std::cref(method)));
        return result();
    }

private:
    void check_size() const {
        const RequestLimits& limits = query_.transaction().limits();
        const std::size_t rows = sources_.size();
        const std::size_t columns = destinations_.size();
        const std::size_t cells = job_.is_held ? rows * columns * std::max<std::size_t>(details_per_cell_, 1) : 0;
        if (cells > limits.table_cells || std::max(rows, columns) > limits.table_coordinates) {
            throw Refusal{Code::too_big,
                          fmt::format("A table of {} by {} exceeds the limits of {} cells and {} on a side", rows,
                                      columns, limits.table_cells, limits.table_coordinates)};
        }
        WorkLimit::spend(rows * columns / 4);
    }

    void in_blocks(std::size_t count, std::size_t size, const BlockWork& work) {
        if (!job_.is_in_order && count > size)
            return for_each_block(query_.transaction().workspaces(), count, size, progress_, work);
        for (std::size_t first = 0; first < count; first += size)
            work(query_.workspace(), first, first + std::min(size, count - first));
    }

    void snap(const Method& method, WorkspacePool::Lease& workspace, std::size_t first, std::size_t last) {
        Snapper& snapper = workspace.router().snapper();
        std::vector<Waypoint> good;
        std::copy_if(&waypoints_[first], waypoints_.data() + last, std::back_inserter(good),
                     [&](const Waypoint& waypoint) { return !job_.places[waypoint.number].fault; });
        std::vector<SnapCandidates> found;
        try {
            found = snapper.candidates(method, good);
        } catch (const Refusal&) {
            std::erase_if(good, [&](const Waypoint& waypoint) { return !has_road(snapper, method.costing, waypoint); });
            found = snapper.candidates(method, good);
        }
        for (std::size_t i = 0; i < good.size(); ++i) {
            job_.places[good[i].number].offset = found[i].front().metres_away;
            candidates_[good[i].number] = std::move(found[i]);
        }
    }

    bool has_road(Snapper& snapper, const Costing& costing, const Waypoint& waypoint) try {
        snapper.require_nearest(costing, waypoint, waypoint.number);
        return true;
    } catch (const Refusal& refusal) {
        job_.places[waypoint.number].fault = refusal;
        return false;
    }

    void choose_targets() {
        for (const TableJob::Place& place : job_.places) {
            if (place.fault && !job_.tolerates_faults && request_.fail_fast) throw Refusal{*place.fault};
        }
        for (std::size_t column = 0; column < destinations_.size(); ++column) {
            if (job_.places[destinations_[column]].fault) continue;
            columns_.push_back(column);
            targets_.push_back(destinations_[column]);
            if (request_.fallback_speed) target_snaps_.push_back(candidates_[targets_.back()].front());
        }
        if (transit_) transit_->set_destinations(query_.workspace(), waypoints_, targets_);
    }

    /// The rows that one call of `find_table` is best given.
    std::size_t rows_per_block(const Method& method) const {
        constexpr std::size_t kByTransit = 16;
        constexpr std::size_t kMostSwept = 1024;
        constexpr std::size_t kMostCellsHeld = 2'000'000;
        const std::size_t threads = job_.is_in_order ? 1 : thread_count();
        const std::size_t even_share = std::max<std::size_t>((sources_.size() + threads - 1) / threads, 1);
        if (transit_) return job_.is_in_order ? even_share : kByTransit;
        if (method.hierarchy && request_.nearest > 0)
            return std::clamp(kMostCellsHeld / request_.nearest, std::min(even_share, Lanes::kCount), even_share);
        // Each block prepares the targets anew. But its sweeps pass all vertices above any of its sources.
        if (method.hierarchy) return std::clamp<std::size_t>(even_share, Lanes::kCount, kMostSwept);
        const std::size_t most_held = kMostCellsHeld / std::max<std::size_t>(targets_.size(), 1);
        if (method.costing.varies()) return std::max(std::min(most_held, even_share), Lanes::kCount);
        if (sources_.size() <= targets_.size()) return job_.is_in_order ? even_share : 1;
        // Without a hierarchy, the searches run back from the columns, and the block's cells are held whole.
        return std::clamp<std::size_t>(most_held, 1, even_share);
    }

    void find_rows(const Method& method, WorkspacePool::Lease& workspace, std::size_t first, std::size_t last) {
        const auto is_empty = [&](std::size_t row) { return targets_.empty() || job_.places[sources_[row]].fault; };
        TablePlaces places{candidates_, {}, targets_};
        for (std::size_t row = first; row < last; ++row) {
            if (!is_empty(row)) places.sources.push_back(sources_[row]);
        }
        std::size_t row = first;
        const auto pass_empty_rows = [&] {
            for (; row < last && is_empty(row); ++row) job_.take_row({row, std::vector<Cell>(width())});
        };
        pass_empty_rows();
        if (places.sources.empty()) return;
        const auto take_nearest = [&](NearestCells nearest, std::span<const double> details = {}) {
            hand_over_nearest(row++, std::move(nearest), details);
            pass_empty_rows();
        };
        std::vector<Cell> widened(targets_.size() < destinations_.size() ? destinations_.size() : 0);
        const auto take = [&](std::span<Cell> cells, std::span<const double> details = {}) {
            if (request_.nearest > 0) return take_nearest(NearestCells::of(cells, request_.nearest), details);
            hand_over_whole(row++, cells, details, widened);
            pass_empty_rows();
        };
        if (transit_) return transit_->find_rows(workspace, places, take);
        if (request_.nearest == 0)
            return find_table(method, workspace.router(), workspace.rphast(), places, wanted_, take);
        std::ranges::for_each(
            find_nearest(method, workspace.router(), workspace.rphast(), places, wanted_, request_.nearest),
            take_nearest);
    }

    /// `widened` has a cell for each destination, unless all have a road.
    void hand_over_whole(std::size_t row, std::span<Cell> cells, std::span<const double> details,
                         std::span<Cell> widened) {
        auto straight =
            adjust_row(query_.costing(), request_, candidates_[sources_[row]].front(), target_snaps_, cells);
        if (!straight_columns_.empty()) straight_columns_[row] = std::move(straight);
        if (widened.empty()) return job_.take_row({row, cells, {}, details});
        std::vector<double> own_details = blank_details();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            widened[columns_[i]] = cells[i];
            copy_details(details, i, own_details, columns_[i]);
        }
        job_.take_row({row, widened, {}, own_details});
    }

    void hand_over_nearest(std::size_t row, NearestCells nearest, std::span<const double> details) {
        adjust_row(query_.costing(), request_, candidates_[sources_[row]].front(), {}, nearest.cells);
        std::vector<double> own_details = blank_details();
        for (std::size_t i = 0; i < nearest.columns.size(); ++i) {
            copy_details(details, nearest.columns[i], own_details, i);
            nearest.columns[i] = columns_[nearest.columns[i]];
        }
        nearest.cells.resize(width());
        job_.take_row({row, nearest.cells, nearest.columns, own_details});
    }

    std::vector<double> blank_details() const {
        std::vector<double> blank(width() * details_per_cell_, std::numeric_limits<double>::quiet_NaN());
        return blank;
    }

    void copy_details(std::span<const double> from, std::size_t cell, std::span<double> to, std::size_t column) const {
        std::ranges::copy(from.subspan(cell * details_per_cell_, details_per_cell_),
                          to.subspan(column * details_per_cell_).begin());
    }

    std::size_t width() const {
        return request_.nearest > 0 ? std::min(request_.nearest, destinations_.size()) : destinations_.size();
    }

    api::Matrix result() const {
        api::Matrix matrix;
        for (std::size_t row = 0; row < straight_columns_.size(); ++row) {
            for (const std::size_t column : straight_columns_[row])
                matrix.fallback_speed_cells.push_back({row, columns_[column]});
        }
        if (job_.tolerates_faults) return query_.stamped(std::move(matrix));
        describe(sources_, matrix.sources, matrix.sources_without_road);
        describe(destinations_, matrix.destinations, matrix.destinations_without_road);
        return query_.stamped(std::move(matrix));
    }

    void describe(std::span<const std::size_t> side, std::vector<api::SnappedPlace>& waypoints,
                  std::vector<std::size_t>& without_road) const {
        waypoints.reserve(request_.skip_waypoints ? 0 : side.size());
        for (std::size_t i = 0; i < side.size(); ++i) {
            const bool has_road = !job_.places[side[i]].fault;
            if (!has_road) without_road.push_back(i);
            if (request_.skip_waypoints) continue;
            waypoints.push_back(has_road ? waypoint_of(query_.costing().roads(), candidates_[side[i]].front(), request_)
                                         : api::SnappedPlace{waypoints_[side[i]].location.place()});
        }
    }

    Query& query_;
    const Request& request_;
    WantedValues wanted_ = wanted_values(request_);
    std::size_t details_per_cell_ = details_of_table(request_).size();
    TableJob& job_;
    Progress& progress_;
    std::vector<Waypoint> waypoints_;
    std::vector<std::size_t> sources_;
    std::vector<std::size_t> destinations_;
    std::optional<TransitTable> transit_;
    std::vector<SnapCandidates> candidates_;

    // Of the destinations that have a road.
    std::vector<std::size_t> columns_;
    std::vector<std::size_t> targets_;
    std::vector<Snap> target_snaps_;

    std::vector<std::vector<std::size_t>> straight_columns_;  ///< For each row, those from `fallback_speed`.
};

}  // namespace

api::Matrix Transaction::table(Places places, const Request& request, TableJob& job, Progress& progress) const {
    Query query{*this, Service::table, places, request};
    query.expect_coordinates(job.tolerates_faults || job.source_count ? 0 : 1, limits().table_coordinates);
    if (request.nearest > 0 && request.fallback_speed)
        throw Refusal{Code::invalid_options, "nearest does not go with fallback_speed"};
    return TableRun{query, job, progress}.run();
}

}  // namespace chemin

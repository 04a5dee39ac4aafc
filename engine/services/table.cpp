#include <fmt/core.h>

#include "engine/query.hpp"
#include "routing/table/table_finder.hpp"

namespace chemin {
namespace {

void expect_within_limits(const TablePlaces& places, const RequestLimits& limits) {
    const std::size_t rows = places.sources.size();
    const std::size_t columns = places.targets.size();
    if (rows * columns <= limits.table_cells && std::max(rows, columns) <= limits.table_coordinates) return;
    throw Refusal{Code::too_big, fmt::format("A table of {} by {} exceeds the limits of {} cells and {} on a side",
                                             rows, columns, limits.table_cells, limits.table_coordinates)};
}

std::vector<Snap> nearest_snaps(const TablePlaces& places, std::span<const std::size_t> which) {
    std::vector<Snap> snaps;
    snaps.reserve(which.size());
    for (const std::size_t place : which) snaps.push_back(places.candidates[place].front());
    return snaps;
}

/// A straight line at `fallback_speed`, with the fuel of the reference speed.
Cell fallback_cell(const Costing& costing, const RequestOptions& options, const Snap& from, const Snap& to) {
    const double metres = options.fallback_coordinate == FallbackCoordinate::snapped
                              ? metres_between(from.location, to.location)
                              : metres_between(from.input_location, to.input_location);
    return Cell::of(costing, 0,
                    {.length = Length::nearest(metres),
                     .duration = Duration::nearest(metres / *options.fallback_speed),
                     .fuel = Fuel::nearest(metres)});
}

}  // namespace

TableResult Engine::table(const Request& request, const RowSink& sink) const {
    Query query{*this, Service::table, request};
    query.expect_coordinates(1, query.limits().table_coordinates);
    const RequestOptions& options = request.options;
    TablePlaces places{{}, query.selected(options.sources), query.selected(options.destinations)};
    expect_within_limits(places, query.limits());
    WorkLimit::spend(places.sources.size() * places.targets.size() / 4);
    const Method method = query.method_for_table(places.sources.size(), places.targets.size(), wanted_values(options));

    places.candidates = query.router().snapper().candidates(method, query.waypoints());
    TableResult result{query.result(), nearest_snaps(places, places.sources), nearest_snaps(places, places.targets)};
    std::uint32_t row = 0;
    find_table(method, query.router(), query.rphast(), places, wanted_values(options), [&](std::span<Cell> cells) {
        for (std::uint32_t column = 0; options.fallback_speed && column < cells.size(); ++column) {
            if (cells[column].has_route()) continue;
            cells[column] = fallback_cell(query.costing(), options, result.sources[row], result.destinations[column]);
            result.fallback_cells.push_back({row, column});
        }
        for (Cell& cell : options.scale_factor ? cells : std::span<Cell>{})
            cell.duration = Duration::nearest(cell.duration.units() * *options.scale_factor);
        sink(cells);
        ++row;
    });
    return result;
}

}  // namespace chemin

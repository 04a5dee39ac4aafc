#include <fmt/core.h>

#include "engine/query.hpp"
#include "engine/row_adjustment.hpp"
#include "engine/transit/transit_table.hpp"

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

}  // namespace

TableResult Engine::table(const Request& request, const RowSink& sink) const {
    Query query{*this, Service::table, request};
    query.expect_coordinates(1, query.limits().table_coordinates);
    const RequestOptions& options = request.options;
    TablePlaces places{{}, query.selected(options.sources), query.selected(options.destinations)};
    expect_within_limits(places, query.limits());
    WorkLimit::spend(places.sources.size() * places.targets.size() / 4);
    std::optional<TransitTable> transit;
    options.transit ? void(transit.emplace(*this, query, options)) : TransitQuery::expect_none(options);
    const Method method =
        transit ? transit->method()
                : query.method_for_table(places.sources.size(), places.targets.size(), wanted_values(options));

    const std::vector<Waypoint> waypoints = query.waypoints();
    places.candidates = query.router().snapper().candidates(method, waypoints);
    TableResult result{query.result(), nearest_snaps(places, places.sources), nearest_snaps(places, places.targets)};
    if (transit) {
        transit->set_destinations(query.router(), waypoints, places.targets);
        transit->find_rows(query.router(), places, sink);
        return result;
    }
    std::uint32_t row = 0;
    find_table(method, query.router(), query.rphast(), places, wanted_values(options), [&](std::span<Cell> cells) {
        for (const std::uint32_t column :
             adjust_row(query.costing(), options, result.sources[row], result.destinations, cells))
            result.fallback_cells.push_back({row, column});
        sink(cells);
        ++row;
    });
    return result;
}

}  // namespace chemin

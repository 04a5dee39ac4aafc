#include "engine/row_adjustment.hpp"

namespace chemin {
namespace {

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

std::vector<std::uint32_t> adjust_row(const Costing& costing, const RequestOptions& options, const Snap& source,
                                      std::span<const Snap> destinations, std::span<Cell> cells) {
    std::vector<std::uint32_t> straight;
    for (std::uint32_t column = 0; options.fallback_speed && column < cells.size(); ++column) {
        if (cells[column].has_route()) continue;
        cells[column] = fallback_cell(costing, options, source, destinations[column]);
        straight.push_back(column);
    }
    for (Cell& cell : options.scale_factor ? cells : std::span<Cell>{})
        cell.duration = Duration::nearest(cell.duration.units() * *options.scale_factor);
    return straight;
}

}  // namespace chemin

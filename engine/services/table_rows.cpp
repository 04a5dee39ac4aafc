#include "engine/services/table_rows.hpp"

#include "support/text.hpp"

namespace chemin {

std::vector<std::size_t> adjust_row(const Costing& costing, const Request& request, const Snap& source,
                                    std::span<const Snap> destinations, std::span<Cell> cells) {
    std::vector<std::size_t> straight;
    const bool is_snapped = request.fallback_speed && is_word(request.fallback_coordinate, "snapped");
    const Coordinate Snap::*end = is_snapped ? &Snap::location : &Snap::input_location;
    for (std::size_t column = 0; request.fallback_speed && column < cells.size(); ++column) {
        if (cells[column].has_route()) continue;
        const double metres = metres_between(source.*end, destinations[column].*end);
        // With the fuel of the reference speed.
        cells[column] = Cell::of(costing, 0,
                                 {.length = Length::nearest(metres),
                                  .duration = Duration::nearest(metres / *request.fallback_speed),
                                  .fuel = Fuel::nearest(metres)});
        straight.push_back(column);
    }
    for (Cell& cell : request.scale_factor ? cells : std::span<Cell>{})
        cell.duration = Duration::nearest(cell.duration.units() * *request.scale_factor);
    return straight;
}

}  // namespace chemin

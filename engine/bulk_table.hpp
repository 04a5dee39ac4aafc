#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "routing/table/cell.hpp"
#include "support/refusal.hpp"

namespace chemin {

/// Receives what `Engine::bulk_table` finds.
struct BulkTable {
    struct Place {
        std::optional<Refusal> fault{};  ///< Why its cells have no route, if it has no road.
        double offset = 0;               ///< Otherwise, the metres to its road.
    };

    /// One for each of the request's coordinates, or none yet. The engine passes over those that have a fault already,
    /// and fills in the others before it finds a row.
    std::vector<Place> places{};
    /// If so, the calling thread finds all rows, in order. Otherwise any threads hand them over, at once.
    bool is_in_order = false;
    std::function<void()> start = [] {};  ///< Is called between the places and the rows.
    std::function<void(std::size_t row, std::span<const Cell> cells)> take_row{};
};

/// The columns of the `count` cheapest cells that have a route, the cheapest first. Of equal ones, the earlier first.
std::vector<std::uint32_t> nearest_columns(std::span<const Cell> cells, std::size_t count);

}  // namespace chemin

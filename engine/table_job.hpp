#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "routing/table/cell.hpp"
#include "support/refusal.hpp"

namespace chemin {

struct TableRow {
    std::size_t number = 0;
    /// With the option `nearest`, only so many: the cheapest first and, of equal ones, the earlier.
    std::span<const Cell> cells;
    /// With that option, the destinations of those cells that have a route.
    std::span<const std::size_t> columns{};
    /// For each cell, the values of `details_of_table`. Empty if no cell has a route.
    std::span<const double> details{};

    /// NaN if there is none.
    double detail(std::size_t cell, std::size_t index) const {
        return details.empty() ? std::numeric_limits<double>::quiet_NaN()
                               : details[details.size() / cells.size() * cell + index];
    }
};

/// How a front wants a table, and where its rows go.
struct TableJob {
    struct Place {
        std::optional<Refusal> fault{};  ///< Why its cells have no route, if it has no road.
        double offset = 0;               ///< Otherwise, the metres to its road.
    };

    /// If so, the calling thread finds all rows, in order. Otherwise any threads hand them over, at once.
    bool is_in_order = false;
    /// If so, a place without a road does not stop the others, and the result has no waypoints.
    bool tolerates_faults = false;
    /// If given, so many places are the sources, and the others the destinations. Otherwise the request chooses.
    std::optional<std::size_t> source_count{};
    /// One for each place, or none yet. The engine passes over those that have a fault already, and fills in the others
    /// before it calls `start`.
    std::vector<Place> places{};
    /// If not, the front keeps no cells, so their number has no limit.
    bool is_held = true;

    std::function<void(std::size_t rows, std::size_t columns)> start = [](std::size_t, std::size_t) {};
    std::function<void(const TableRow& row)> take_row{};
};

}  // namespace chemin

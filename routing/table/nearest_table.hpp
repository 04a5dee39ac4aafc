#pragma once

#include "routing/table/table_finder.hpp"

namespace chemin {

/// Some cells of a row that have a route: the cheapest first and, of equal ones, the earlier.
struct NearestCells {
    std::vector<std::size_t> columns;
    std::vector<Cell> cells;

    /// The first `count` of a whole row, or all if it has fewer.
    static NearestCells of(std::span<const Cell> row, std::size_t count);
};

/// What `NearestCells::of` gives for each row of `find_table`. On a hierarchy, the time grows with the places and not
/// with their pairs.
std::vector<NearestCells> find_nearest(const Method& method, Router& router, Rphast& rphast, const TablePlaces& places,
                                       WantedValues wanted, std::size_t count);

}  // namespace chemin

#pragma once

#include "routing/table/table_finder.hpp"

namespace chemin {

/// About how many searches with bounds take as long as one of the whole map.
inline constexpr std::size_t kPairsPerSearch = 40;

/// Whether a table in time is found pair by pair. Otherwise it takes one search for each row.
inline bool goes_by_pairs(const Clock& clock, std::size_t columns) {
    return clock.direction() == Direction::backward || columns < kPairsPerSearch;
}

/// `find_table` for a request whose roads vary in time.
void find_timed_table(const Method& method, Router& router, const TablePlaces& places, const RowSink& sink);

}  // namespace chemin

#pragma once

#include <vector>

#include "routing/router.hpp"
#include "routing/table/rphast.hpp"

namespace chemin {

/// The snapped places of a table, and which of them are its rows and its columns.
struct TablePlaces {
    std::span<const SnapCandidates> candidates;
    std::vector<std::size_t> sources;
    std::vector<std::size_t> targets;
};

/// Finds for each source and target the route that `Router::route` would, and hands the rows to `sink`. Sources and
/// targets must be indexes into `places.candidates`.
void find_table(const Method& method, Router& router, Rphast& rphast, const TablePlaces& places, WantedValues wanted,
                const RowSink& sink);

}  // namespace chemin

#pragma once

#include "engine/fleet/request.hpp"
#include "engine/transaction.hpp"

namespace chemin {

/// The problem of a request, and where its places lie.
struct PlacedProblem {
    fleet::Problem problem{};
    IdVector<fleet::LocationId, FleetLocation> locations{};
    /// For each table, the metres from each place to its road. Empty for one that needed no map.
    IdVector<fleet::TableId, IdVector<fleet::LocationId, std::optional<double>>> offsets{};
};

/// Numbers the places, takes the request's own matrices, and finds the others on the map. `map` may be
/// null. Throws `Refusal`.
PlacedProblem place_problem(const Transaction* map, FleetRequest& request);

/// Along the roads through `places`. Throws `Refusal`.
std::vector<api::Place> line_through(const Transaction& map, Request travel, const PlacedProblem& placed,
                                     std::span<const fleet::LocationId> places);

}  // namespace chemin

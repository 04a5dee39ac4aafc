#pragma once

#include "engine/engine.hpp"
#include "engine/fleet/request.hpp"

namespace chemin {

/// The problem of a request, and where its places lie.
struct PlacedProblem {
    fleet::Problem problem{};
    IdVector<fleet::LocationId, FleetLocation> locations{};
    /// For each table, the metres from each place to its road. Empty for one that needed no map.
    IdVector<fleet::TableId, IdVector<fleet::LocationId, std::optional<double>>> offsets{};
};

/// Numbers the places, takes the request's own matrices, and finds the others on the map. `engine` is null without a
/// map. Throws `Refusal`.
PlacedProblem place_problem(const Engine* engine, FleetRequest& request);

/// Along the roads through `places`. Throws `Refusal`.
std::vector<Coordinate> line_through(const Engine& engine, Request travel, const PlacedProblem& placed,
                                     std::span<const fleet::LocationId> places);

}  // namespace chemin

#pragma once

#include "engine/fleet/step.hpp"
#include "engine/query.hpp"

namespace chemin {

/// Where on its road a vehicle serves a place.
struct Spot {
    SnapCandidates snaps;
    std::optional<Stance> stance{};  ///< Nothing where it may come and leave in any direction.
};

/// A place of a problem, before it has sides.
struct FleetSite {
    FleetLocation location;
    bool is_depot = false;  ///< If so, a vehicle can turn round there.
};

/// For each site its spots: one for each direction in which a vehicle can come, and none if no road is within `radius`.
std::vector<std::vector<Spot>> find_spots(Query& query, const Method& method, std::span<const FleetSite> sites,
                                          double radius, bool continues_straight);

}  // namespace chemin

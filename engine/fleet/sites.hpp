#pragma once

#include "engine/fleet/request.hpp"
#include "engine/fleet/spots.hpp"

namespace chemin {

/// Gives `problem` the request's vehicles and tasks, whose places are indexes into the result. The first is
/// `kAnywhere`. If any matrix is the request's own, a place is its row. Otherwise each coordinate is one. Throws
/// `Refusal`.
std::vector<FleetSite> number_sites(const FleetRequest& request, fleet::Problem& problem);

/// Gives each site as many places as it has sides. Returns the first place of each, and then their number.
std::vector<fleet::LocationId> number_sides(std::span<const std::size_t> sides, fleet::Problem& problem);

}  // namespace chemin

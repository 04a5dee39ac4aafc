#pragma once

#include "chemin/results.hpp"
#include "routing/route.hpp"
#include "routing/table/cell.hpp"

// What the searches found, as the installed results have it.
namespace chemin {

inline api::Totals totals_of(const Cell& cell) { return {cell.length.units(), cell.duration.units(), cell.price}; }
inline api::Totals totals_of(const Costing& costing, const Quantities& used) {
    return totals_of(Cell::of(costing, 0, used));
}

api::SnappedPlace waypoint_of(const Roads& roads, const Snap& snap, const Request& request);
/// None with `skip_waypoints`.
std::vector<api::SnappedPlace> waypoints_of(const Roads& roads, std::span<const Snap> snaps, const Request& request);

/// With as much as `steps`, `annotations` and `overview` ask for.
api::DetailedRoute details_of(const Costing& costing, const Route& route, const Request& request);

}  // namespace chemin

#pragma once

#include <span>

#include "chemin/results.hpp"
#include "engine/request.hpp"
#include "engine/transit/journey.hpp"

// From the engine's types to the installed ones.
namespace chemin::api {

inline Place place_of(Coordinate place) { return {place.lon(), place.lat()}; }
std::vector<Place> places_of(std::span<const Coordinate> line);

inline Totals totals_of(const Cell& cell) { return {cell.length.units(), cell.duration.units(), cell.price}; }
inline Totals totals_of(const Costing& costing, const Quantities& used) {
    return totals_of(Cell::of(costing, 0, used));
}

SnappedPlace snapped_place_of(const Costing& costing, const Snap& snap);
std::vector<SnappedPlace> snapped_places_of(const Costing& costing, std::span<const Snap> snaps);

SearchWork work_of(const SearchReport& search);

/// With as much as `steps`, `annotations` and `overview` ask for.
DetailedRoute details_of(const Costing& costing, const chemin::Route& route, const RequestOptions& options);

Area area_of(const Outline& outline);

std::vector<Journey> journeys_of(const JourneyResult& result);

}  // namespace chemin::api

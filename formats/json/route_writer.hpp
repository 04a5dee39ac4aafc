#pragma once

#include "engine/request.hpp"
#include "formats/json/json.hpp"
#include "routing/route.hpp"
#include "routing/route_weight.hpp"

namespace chemin {

/// Prices are written to a hundredth of a cent.
using RoundedPrice = Rounded<4>;

/// Writes the members of OSRM's Route object, and the price.
void write_route_members(Json& json, const Costing& costing, const Route& route, const RequestOptions& options);

/// Writes `distance`, `duration` and `weight`.
void write_totals(Json& json, const WeighedTotals& totals);
/// Those of `departure`, `arrival`, `ascent` and `descent` that the route has.
void write_times_and_climb(Json& json, const Costing& costing, const Route& route);

/// Writes an encoded polyline, or a GeoJSON LineString.
void write_line(Json& json, std::span<const Coordinate> line, Geometries geometries);

/// Writes `summary` and `steps` of a leg.
void write_directions(Json& json, const Costing& costing, const Route& route, std::size_t leg,
                      const RequestOptions& options);

/// Writes the Annotation object of a leg.
void write_annotation(Json& json, const Costing& costing, const Leg& leg, Annotations wanted);

}  // namespace chemin

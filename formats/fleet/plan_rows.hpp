#pragma once

#include "engine/fleet/result.hpp"

namespace chemin {

/// The plan as CSV, with a row for each step and each unassigned task, or as GeoJSON, which also has the routes' lines.
/// The stops' other columns come last.
std::string spell_fleet_rows(const FleetResult& result, bool is_geojson);

/// A time of the plan as `08:30:00`, which goes on to `25:00:00`. Empty for a timestamp in a plan without a date.
std::string time_on_clock(const FleetResult& result, std::int64_t time);
/// One number for each dimension.
std::string spell_amount(const FleetResult& result, const fleet::Amount& amount);

}  // namespace chemin

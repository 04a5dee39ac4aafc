#pragma once

#include "engine/fleet/result.hpp"

// What drivers take along.
namespace chemin {

class Transaction;

/// One HTML file that prints a page for each vehicle, with its map and its stops, and a last one of what is left out.
/// `map` may be null.
std::string spell_driver_sheets(const FleetResult& result, const Transaction* map);

/// For each vehicle, a route of its stops and a track of its line.
std::string spell_fleet_gpx(const FleetResult& result);

}  // namespace chemin

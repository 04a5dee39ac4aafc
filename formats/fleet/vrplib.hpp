#pragma once

#include "engine/fleet/result.hpp"

// The instances and solutions of CVRPLIB, with the sections that PyVRP adds.
namespace chemin {

/// Whether the text begins as such an instance does, and not as JSON.
bool is_vrplib(std::string_view text);

/// Lengths are rounded as each family's best known plans have them. A job's id is its index, counted from 0. Throws
/// `Error`.
FleetRequest read_vrplib(std::string_view text, std::string_view source);

/// A `Route #k:` for vehicle k, with a depot only where it reloads, and the `Cost`.
std::string spell_vrplib_solution(const FleetResult& result);

}  // namespace chemin

#pragma once

#include "engine/fleet/result.hpp"
#include "formats/json/json.hpp"
#include "support/refusal.hpp"

namespace chemin {

/// Appends the solution of VROOM, and its form of an error.
void write_fleet_plan(Buffer& body, const FleetResult& result);
void write_fleet_refusal(Buffer& body, const Refusal& refusal);

}  // namespace chemin

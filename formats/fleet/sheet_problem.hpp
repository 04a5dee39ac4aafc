#pragma once

#include "engine/fleet/request.hpp"
#include "formats/input/json_node.hpp"

// What follows once the spreadsheets of a day have been read. Every complaint is an `Error`.
namespace chemin {

/// Plans again from `plan` at the time of day `now`, which may be past midnight for a night shift.
void resume_sheets(FleetRequest& request, const JsonNode& plan, Duration now);

/// The hours of a shift are those of some day: of the earlier plan, or else of today.
void date_sheets(FleetRequest& request);

}  // namespace chemin

#pragma once

#include "engine/fleet/request.hpp"

// Every complaint is a `Refusal`.
namespace chemin {

/// Reads the JSON of VROOM 1.14. A complaint begins with the path of the value, such as `jobs[3].time_windows`.
FleetRequest read_fleet_problem(std::string_view json);

}  // namespace chemin

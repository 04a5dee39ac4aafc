#pragma once

#include "engine/fleet/request.hpp"

// Every complaint is a `Refusal`.
namespace chemin {

class Transaction;

/// Reads the JSON of VROOM. A complaint begins with the path of the value, such as `jobs[3].time_windows`.
/// With `stops`, it holds two spreadsheets instead, whose addresses need a map, and whose complaints are `Error`s.
FleetRequest read_fleet_problem(std::string_view json, const Transaction* map);

}  // namespace chemin

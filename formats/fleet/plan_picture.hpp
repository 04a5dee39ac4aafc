#pragma once

#include "engine/fleet/result.hpp"

namespace chemin {

class Transaction;

/// An SVG map of some routes, each in its colour with its numbered stops, and of the tasks that are left out. Streets
/// lie under them if there is a `map`. Throws `Refusal` if the plan has no coordinates.
std::string draw_fleet_plan(const FleetResult& result, std::span<const FleetResult::Route> routes,
                            const Transaction* map);

}  // namespace chemin

#pragma once

#include "engine/fleet/fleet.hpp"
#include "formats/feature_writer.hpp"
#include "formats/json/json.hpp"
#include "support/refusal.hpp"

namespace chemin {

/// Appends the solution of VROOM 1.14, and its form of an error.
void write_fleet_plan(Buffer& body, const FleetResult& result);
void write_fleet_refusal(Buffer& body, const Refusal& refusal);

/// Reads VROOM's JSON, plans, and appends the solution. `options` go before the problem's own. Throws `Refusal`.
void write_fleet_answer(Buffer& body, const Transaction* map, std::string_view problem, const FleetOptions& options,
                        Progress& progress = Progress::unseen());

/// The plan as rows: a point for each step and each unassigned task, and a line for each route that has one.
std::vector<std::string> fleet_plan_columns();
std::vector<Feature> fleet_plan_features(const FleetResult& result);

}  // namespace chemin

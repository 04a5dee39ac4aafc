#pragma once

#include "chemin/travellers.hpp"
#include "engine/engine.hpp"

namespace chemin::api {

/// The body of `Map::assign`.
Assignment assign_on_roads(const Engine& engine, const std::vector<Trips>& trips, const AssignOptions& options,
                           const Request& request);

}  // namespace chemin::api

#pragma once

#include "chemin/results.hpp"
#include "routing/route.hpp"

namespace chemin {

/// Gives `details` the steps and the summary of the route's leg `index`. They have sentences, spoken
/// instructions and banners, as the request asks.
/// If `line` is not empty, it grows by the steps' lines, which spares finding those again.
void add_steps(api::RouteLeg& details, const Costing& costing, const Route& route, std::size_t index,
               const api::Request& request, std::vector<api::Place>& line);

}  // namespace chemin

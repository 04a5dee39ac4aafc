#pragma once

#include "chemin/results.hpp"
#include "routing/route.hpp"

namespace chemin {

/// Gives `details` the steps and the summary of the route's leg `index`. With a language, each step has a sentence.
/// If `line` is not empty, it grows by the steps' lines, which spares finding those again.
void add_steps(api::RouteLeg& details, const Costing& costing, const Route& route, std::size_t index,
               std::string_view language, std::vector<api::Place>& line);

}  // namespace chemin

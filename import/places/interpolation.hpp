#pragma once

#include <span>

#include "import/places/survey.hpp"

namespace chemin {

/// Adds the houses between the numbered nodes of an `addr:interpolation` way. `rule` is that tag's value. `nodes` has
/// an address for each node, with as much as it and the way say.
void interpolate_houses(std::string_view rule, std::span<const Address> nodes, PlaceSurvey& survey);

}  // namespace chemin

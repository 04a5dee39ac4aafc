#pragma once

#include "chemin/results.hpp"
#include "graph/gazetteer.hpp"

namespace chemin {

/// The point that a text such as `6.08, 50.77` or `50°46'30"N 6°05'E` names. Without letters, the longitude is first,
/// unless only the other order lies on the map.
std::optional<api::NamedPlace> typed_coordinates(const Gazetteer& gazetteer, std::string_view text);

}  // namespace chemin

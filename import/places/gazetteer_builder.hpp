#pragma once

#include "graph/gazetteer.hpp"
#include "import/places/place_reader.hpp"

namespace chemin {

/// Its arrays come packed, as the map file holds them.
Gazetteer build_gazetteer(PlaceSurvey survey);

}  // namespace chemin

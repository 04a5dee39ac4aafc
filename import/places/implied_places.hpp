#pragma once

#include "graph/timetable.hpp"
#include "import/osm/boundaries.hpp"
#include "import/places/survey.hpp"

// Places that no object of their own stands for.
namespace chemin {

/// Each boundary that holds no settlement of its name.
void add_districts(const Boundaries& boundaries, PlaceSurvey& survey);

/// Each postcode of the addresses, and each of their towns that is not a place yet.
void add_postal_places(PlaceSurvey& survey);

/// Each stop at which a trip calls, or its station.
void add_stops(const transit::Timetable& timetable, PlaceSurvey& survey);

}  // namespace chemin

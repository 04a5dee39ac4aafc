#pragma once

#include "graph/gazetteer1.hpp"
#include "graph/timetable.hpp"

// The arrays come packed, as the map file holds them.
namespace chemin {

class Boundaries;
struct Extract;
struct PlaceSurvey;

/// `timetable` may be null.
Gazetteer build_gazetteer(PlaceSurvey survey, const Boundaries& boundaries, const Extract& roads,
                          const transit::Timetable* timetable);

/// With all its places, names and houses. It has no postcodes, boundaries or crossings to give.
Gazetteer migrated(const Gazetteer1& stored, const transit::Timetable* timetable);

}  // namespace chemin

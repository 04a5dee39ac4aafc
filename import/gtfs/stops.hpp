#pragma once

#include "import/gtfs/stations.hpp"

namespace chemin::transit {

/// Reads stops.txt. Returns what lies within its stations, for `join_stations`.
StationParts read_stops(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft);

/// Gives the stops of these calls that have no place one between their neighbours.
void place_stops(std::span<const Call> calls, TimetableDraft& draft);

}  // namespace chemin::transit

#pragma once

#include "import/gtfs/feed_index.hpp"
#include "import/gtfs/realtime_message.hpp"

namespace chemin::transit {

/// What an update does to the timetable, if it fits anything there. An update that does not tell its day is taken to be
/// of about `now`.
std::optional<RunUpdate> resolve_update(FeedIndex& index, const message::TripUpdate& update, Time now);

}  // namespace chemin::transit

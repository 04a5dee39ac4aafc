#pragma once

#include "graph/realtime.hpp"

namespace chemin::transit {

/// Reads a message of GTFS-Realtime for the feed with a name or, without one, for the feed that knows most of its ids.
/// Throws `Refusal`.
Realtime read_realtime(const Timetable& timetable, std::string_view feed_name, std::string_view bytes);

}  // namespace chemin::transit

#pragma once

#include "import/gtfs/draft.hpp"
#include "import/gtfs/feed_files.hpp"

namespace chemin::transit {

inline constexpr std::string_view kTooFewCalls = "has fewer than two stops with times";

/// Reads trips.txt, stop_times.txt, frequencies.txt and shapes.txt, and groups the trips into patterns. Throws `Error`.
void read_trips(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft);

}  // namespace chemin::transit

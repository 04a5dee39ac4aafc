#pragma once

#include "import/gtfs/draft.hpp"
#include "import/gtfs/feed_files.hpp"

namespace chemin::transit {

/// Reads transfers.txt, and links the trips on which one stays seated, by that file or by their blocks.
void read_transfers(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft);

}  // namespace chemin::transit

#pragma once

#include "import/gtfs/draft.hpp"
#include "import/gtfs/feed_files.hpp"

namespace chemin::transit {

/// Reads the files of fares, of versions 1 and 2. The areas of stops and the networks of lines go into the draft.
Fares read_fares(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft);

}  // namespace chemin::transit

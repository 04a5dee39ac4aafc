#pragma once

#include "import/gtfs/draft.hpp"
#include "import/gtfs/feed_files.hpp"

namespace chemin::transit {

using PartId = Id<struct StationPartTag>;

/// Any row of stops.txt.
struct StationPart {
    /// GTFS's `location_type`.
    enum class Kind : std::uint8_t { stop, station, entrance, node, boarding_area };

    Kind kind;
    std::optional<Coordinate> location;
    Allowed wheelchair;
    std::optional<std::uint32_t> access;  ///< Its `stop_access`.
    StopId stop{};                        ///< These two are set if it is one.
    EntranceId entrance{};
    StopId parent{};
};

struct StationParts {
    IdVector<PartId, StationPart> parts;
    FeedIds<PartId> ids;
};

/// Reads pathways.txt, and finds each platform's ways to the entrances and to other platforms. The feed's patterns must
/// be in the draft, from `first_pattern` on.
void join_stations(const FeedFiles& files, StationParts station, PatternId first_pattern, TimetableDraft& draft);

}  // namespace chemin::transit

#pragma once

#include <filesystem>
#include <map>

#include "graph/timetable.hpp"
#include "support/progress.hpp"

namespace chemin::transit {

/// What was read of a feed, and what was not.
struct FeedSummary {
    struct Tally {
        std::size_t count = 0;
        std::size_t first_line = 0;
    };

    std::size_t stops = 0;
    std::size_t trips = 0;
    /// Rows that were left out or repaired, by their file and the reason, which never quotes the data.
    std::map<std::pair<std::string, std::string>, Tally> faults{};
};

/// Reads zips and folders, and adds a summary of each. Throws `Error`, but not for a bad row.
Timetable read_gtfs(std::span<const std::filesystem::path> feeds, std::vector<FeedSummary>& summaries,
                    Progress& progress);

}  // namespace chemin::transit

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "chemin/learning.hpp"
#include "graph/geo.hpp"
#include "support/time_zone.hpp"

// What users' vehicles have recorded.
namespace chemin {

/// Where something stands in the logs.
struct LogOrigin {
    std::size_t file = 0;  ///< Its index.
    std::size_t line = 0;  ///< 0 if it is not known.
};

/// Only the ends of a drive.
struct LoggedTrip {
    std::array<Coordinate, 2> ends;
    std::optional<WrittenTime> departure;
    double seconds = 0;
    LogOrigin origin{};
};

struct LoggedTrace {
    std::vector<Coordinate> places{};
    std::vector<double> seconds{};  ///< For each place, since the first.
    std::optional<WrittenTime> start{};
    LogOrigin origin{};
};

/// So much of the logs as is read at a time.
struct LogPart {
    std::vector<LoggedTrip> trips{};
    std::vector<LoggedTrace> traces{};
    double fraction = 0;  ///< How much of all logs has been read.
};

/// Counts what is of no use, by the reason.
class SkipTally {
public:
    void add(std::string_view reason, LogOrigin origin) {
        const std::string& file = files.at(origin.file);
        add(reason, origin.line > 0 ? file + ", line " + std::to_string(origin.line) : file);
    }
    void add(std::string_view reason, std::string example) {
        auto known = std::ranges::find(all, reason, &api::Learning::Skipped::reason);
        if (known == all.end()) known = all.insert(known, {std::string{reason}, 0, std::move(example)});
        ++known->count;
    }

    std::vector<std::string> files;
    std::vector<api::Learning::Skipped> all;
};

/// Reads all logs once, and hands over each part.
using LogSource = std::function<void(SkipTally& skipped, const std::function<void(const LogPart&)>& take)>;

}  // namespace chemin

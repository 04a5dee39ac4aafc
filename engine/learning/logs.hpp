#pragma once

#include <functional>
#include <string>
#include <vector>

#include "chemin/learning.hpp"
#include "graph/geo.hpp"
#include "support/time_zone.hpp"

// What users' vehicles have recorded.
namespace chemin {

/// Only the ends of a drive.
struct LoggedTrip {
    std::array<Coordinate, 2> ends;
    std::optional<WrittenTime> departure;
    double seconds = 0;
    std::size_t line = 0;
};

struct LoggedTrace {
    std::vector<Coordinate> places{};
    std::vector<double> seconds{};  ///< For each place, since the first.
    std::optional<WrittenTime> start{};
    std::size_t line = 0;
};

/// So much of one file as is read at a time.
struct LogPart {
    std::string file;
    std::vector<LoggedTrip> trips{};
    std::vector<LoggedTrace> traces{};
    double fraction = 0;  ///< How much of all logs has been read.
};

/// Counts what is of no use, by the reason.
class SkipTally {
public:
    void add(std::string_view reason, std::string_view file, std::size_t line) {
        auto known = std::ranges::find(all, reason, &api::Learning::Skipped::reason);
        if (known == all.end())
            known = all.insert(known, {std::string{reason}, 0,
                                       std::string{file} + (line > 0 ? ", line " + std::to_string(line) : "")});
        ++known->count;
    }

    std::vector<api::Learning::Skipped> all;
};

/// Reads all logs once, and hands over each part.
using LogSource = std::function<void(SkipTally& skipped, const std::function<void(const LogPart&)>& take)>;

}  // namespace chemin

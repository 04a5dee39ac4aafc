#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "chemin/fields.hpp"

#pragma GCC visibility push(default)

// Learning speeds from logs. Include <chemin/chemin.hpp>.
namespace chemin::api {

struct LearnOptions {
    std::string profile{};         ///< By default the map's first.
    std::filesystem::path plot{};  ///< An SVG file, for the trips that were kept back.
};

/// What has been learnt, and how well.
struct Learning {
    /// Of the durations that routes give for the trips that were kept back. Both are 0 if there are none.
    struct Accuracy {
        double error = 0;  ///< The mean of each trip's error over its true duration.
        double ratio = 0;  ///< The median of predicted over true.

        static void fields(auto& self, auto visit) {
            visit("error", self.error, field::decimals<3>);
            visit("ratio", self.ratio, field::decimals<3>);
        }
    };

    /// Rows or traces that were of no use, for one reason.
    struct Skipped {
        std::string reason{};
        std::size_t count = 0;
        std::string first{};  ///< Its file, and its line or its fault.

        static void fields(auto& self, auto visit) {
            visit("reason", self.reason);
            visit("count", self.count);
            visit("first", self.first);
        }
    };

    std::size_t traces = 0;     ///< That it has learnt from.
    std::size_t trips = 0;      ///< Likewise, with those between the stops of traces.
    std::size_t undated = 0;    ///< Those of the trips that tell nothing of the hours.
    std::size_t kept_back = 0;  ///< The trips that only judge it.
    std::size_t periods = 0;
    std::size_t roads = 0;  ///< In the file.
    std::size_t turns = 0;
    Accuracy before{};
    Accuracy after{};
    std::vector<Skipped> skipped{};

    static void fields(auto& self, auto visit) {
        visit("traces", self.traces);
        visit("trips", self.trips);
        visit("undated", self.undated);
        visit("kept_back", self.kept_back);
        visit("periods", self.periods);
        visit("roads", self.roads);
        visit("turns", self.turns);
        visit("before", self.before);
        visit("after", self.after);
        visit("skipped", self.skipped);
    }
};

}  // namespace chemin::api

#pragma GCC visibility pop

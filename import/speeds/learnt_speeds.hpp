#pragma once

#include <string>
#include <vector>

#include "graph/roads.hpp"

namespace chemin {

/// What `chemin learn` has found. Roads are named by their nodes, so it suits any extract. `docs/learning.md` has the
/// format of its file.
struct LearntSpeeds {
    struct Speed {
        double km_per_hour = 0;  ///< On an ordinary day. 0 if none was learnt.
        CurveId curve{};
    };

    struct Stretch {
        std::vector<OsmId> nodes;
        BothWays<Speed> speeds;
    };

    struct Turn {
        std::array<OsmId, 3> nodes;  ///< Before the junction, on it, and after it.
        Duration delay;
    };

    /// Whether a text is meant to be such a file.
    static bool recognises(std::string_view text);
    /// Throws `Error`, which names `source` and the line.
    static LearntSpeeds parse(std::string_view text, std::string_view source);
    std::string spell() const;

    std::size_t period_count() const { return std::size_t{std::ranges::max(periods)} + 1; }

    std::string profile{};
    TravelMode mode = TravelMode::driving;
    std::array<std::uint8_t, kHoursPerWeek> periods{};
    /// The duration in each period, in thousandths of that on an ordinary day.
    IdVector<CurveId, std::vector<std::uint16_t>> curves{};
    std::vector<Stretch> stretches{};
    std::vector<Turn> turns{};
};

}  // namespace chemin

#pragma once

#include "routing/match/trace.hpp"
#include "routing/router.hpp"

namespace chemin {

struct MatchSettings {
    bool splits_at_gaps = true;      ///< Starts a new matching after a long pause between two fixes.
    bool skips_close_fixes = false;  ///< Leaves out fixes that are too close to the one before to say anything new.
};

/// One unbroken part of a trace.
struct Matching {
    struct Point {
        std::size_t fix;           ///< The `number` of its waypoint.
        std::size_t alternatives;  ///< How many other roads were about as likely.
        bool is_off_road = false;
    };

    std::vector<Point> points;  ///< One for each snap of the route.
    Route route;
    double confidence = 0;
};

/// The likeliest routes along a trace, which must have at least two fixes. Fixes that fit no route are left out. Throws
/// `Refusal` if nothing is left.
std::vector<Matching> match_trace(const Method& method, Router& router, std::span<const Fix> fixes,
                                  MatchSettings settings);

}  // namespace chemin

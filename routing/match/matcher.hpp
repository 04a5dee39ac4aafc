#pragma once

#include "routing/match/trellis.hpp"
#include "routing/router.hpp"

namespace chemin {

struct MatchSettings {
    bool splits_at_gaps = true;      ///< Starts a new matching after a long pause between two fixes.
    bool skips_close_fixes = false;  ///< Leaves out fixes that are too close to the one before to say anything new.
};

/// One unbroken part of a trace.
struct Matching {
    std::vector<Trellis::State> states;  ///< One for each snap of the route.
    Route route;
    double confidence = 0;
};

/// How far from a fix of this accuracy roads are looked for, in metres.
double search_radius(double accuracy);

/// The likeliest routes along a trace, which must have at least two fixes. Fixes that fit no route are left out. Throws
/// `Refusal` if nothing is left.
std::vector<Matching> match_trace(const Method& method, Router& router, std::span<const Fix> fixes,
                                  MatchSettings settings);

}  // namespace chemin

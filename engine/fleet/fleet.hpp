#pragma once

#include "engine/fleet/result.hpp"
#include "support/progress.hpp"
#include "support/stopwatch.hpp"

namespace chemin {

class Engine;

/// How a front watches over the planning.
struct FleetRun {
    Progress& progress;
    Stopwatch since_start{};  ///< The option `seconds` counts from here.
    /// Once this holds, the best plan so far is the result.
    std::function<bool()> is_interrupted = [] { return false; };
};

/// Which vehicle serves which tasks, and when. `engine` may be null if the request's own matrices suffice. Throws
/// `Refusal`.
FleetResult plan_fleet(const Engine* engine, FleetRequest request, const FleetRun& run);

}  // namespace chemin

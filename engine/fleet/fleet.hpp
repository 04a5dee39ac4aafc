#pragma once

#include "engine/fleet/result.hpp"
#include "support/progress.hpp"
#include "support/stopwatch.hpp"

namespace chemin {

class Transaction;

/// Which vehicle serves which tasks, and when. `map` may be null if the request's own matrices suffice. The option
/// `seconds` counts on `since_start`. Throws `Refusal`.
FleetResult plan_fleet(const Transaction* map, FleetRequest request, const Stopwatch& since_start, Progress& progress);

}  // namespace chemin

#pragma once

#include "import/tags/schedule.hpp"

namespace chemin {

/// As `Schedules::Gate`.
struct TimedGate {
    VertexId vertex;
    const Schedule* openings;
    Opening least_open;
};

/// Stores equal schedules and equal conditions once. `gates` must be sorted by vertex. Nothing if both are empty.
std::optional<Schedules> store_schedules(std::span<const TimedGate> gates,
                                         const std::map<DirectedEdge, Schedule>& paces);

}  // namespace chemin

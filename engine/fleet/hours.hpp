#pragma once

#include "engine/fleet/table_filler.hpp"

namespace chemin {

/// A table whose times go by the hour within `horizon`. It has at most `most_matrices` of them, and each other hour is
/// a multiple of the one that is most like it. `method` is for the tables of a costing that varies in time.
fleet::TravelTable table_by_the_hour(const VehicleRoads& roads, const Method& method, const TableFiller& filler,
                                     WantedValues wanted, fleet::Window horizon, std::size_t most_matrices);

}  // namespace chemin

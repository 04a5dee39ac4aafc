#pragma once

#include "formats/fleet/vehicle_file.hpp"

namespace chemin {

/// Reads CSV with `lon,lat` or, with a map, addresses, and gives the vehicles those jobs. The request keeps the columns
/// that are no rules. `usual_service` is for a stop that names none. Throws `Error`.
FleetRequest parse_stops(std::string_view text, std::string_view source, SheetProblem vehicles, Duration usual_service,
                         const Transaction* map = nullptr);

}  // namespace chemin

#pragma once

#include "formats/fleet/sheet_cells.hpp"

// Every complaint is an `Error`.
namespace chemin {

class Transaction;

/// What a vehicle has, unless its row says otherwise.
struct UsualVehicle {
    std::optional<double> capacity{};  ///< Without a column of demands, it counts stops.
    std::optional<Coordinate> depot{};
    fleet::Window shift{};
    Request travel{};
};

/// A day that is read from spreadsheets: first its vehicles, and then its stops.
struct SheetProblem {
    FleetRequest request{.parts_of_unit = fleet_sheet::kPartsOfUnit};
    fleet_sheet::SkillNames skills{};
};

/// So many that are all alike. They need a depot.
SheetProblem usual_vehicles(std::size_t count, const UsualVehicle& usual);

/// Reads CSV with a row for each vehicle, or for `count` of them. With a map, a place may be an address.
SheetProblem parse_vehicles(std::string_view text, std::string_view source, const UsualVehicle& usual,
                            const Transaction* map);

}  // namespace chemin

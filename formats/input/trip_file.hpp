#pragma once

#include <filesystem>

#include "graph/network.hpp"

namespace chemin {

class Transaction;

/// The trips of a CSV file, for traffic assignment on roads.
struct TripFile {
    std::vector<Coordinate> places;  ///< Each row's origin and destination.
    std::vector<double> trips;       ///< Vehicles an hour; 1 if the file has no such column.
    std::vector<std::size_t> lines;
    std::vector<std::string> unread_columns;  ///< Only if there is no column of trips.
};

/// `network` must be one of the map's, with roads. Throws `Error` with the line.
TripFile read_trips(const std::filesystem::path& path, const Transaction& map, const Network& network);

}  // namespace chemin

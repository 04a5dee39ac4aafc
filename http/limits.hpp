#pragma once

#include <cstddef>

namespace chemin {

/// The most that a server does for its clients. Each is a flag of `chemin serve`.
struct Limits {
    std::size_t url_bytes = 1 << 20;  ///< With the other header fields.
    std::size_t body_bytes = 16 << 20;
    std::size_t json_depth = 32;
    std::size_t route_coordinates = 1000;
    std::size_t trip_coordinates = 1000;
    std::size_t match_coordinates = 20'000;
    std::size_t table_coordinates = 100'000;
    std::size_t table_cells = 25'000'000;
    std::size_t table_searches = 250;  ///< The smaller side of a table or trip that no hierarchy serves.
    std::size_t nearest_results = 1000;
    std::size_t isochrone_limits = 20;
    std::size_t polygon_corners = 10'000;
    std::size_t connections = 10'000;
    std::size_t queued_requests = 512;      ///< Heavy ones, waiting or under way.
    std::size_t buffered_megabytes = 2048;  ///< Of bodies and replies, over all connections.
    std::size_t idle_seconds = 60;
    std::size_t query_seconds = 60;
};

}  // namespace chemin

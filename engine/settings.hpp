#pragma once

#include <cstddef>
#include <limits>
#include <optional>

namespace chemin {

/// The most that one request may ask for. By default there is no limit.
struct RequestLimits {
    static constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();

    std::size_t route_coordinates = kNone;
    std::size_t trip_coordinates = kNone;
    std::size_t match_coordinates = kNone;
    std::size_t table_coordinates = kNone;
    std::size_t table_cells = kNone;
    std::size_t table_searches = kNone;  ///< The smaller side of a table or trip that no hierarchy serves.
    std::size_t nearest_results = kNone;
    std::size_t isochrone_limits = kNone;
    std::size_t polygon_corners = kNone;
    std::size_t search_space_roads = kNone;  ///< A larger search space is thinned, not refused.
    std::size_t fleet_tasks = kNone;
    std::size_t fleet_seconds = kNone;
    bool allows_baselines = true;  ///< Each request for one copies the whole graph.

    /// For requests from strangers.
    static constexpr RequestLimits of_server() {
        return {.route_coordinates = 1000,
                .trip_coordinates = 1000,
                .match_coordinates = 20'000,
                .table_coordinates = 100'000,
                .table_cells = 25'000'000,
                .table_searches = 250,
                .nearest_results = 1000,
                .isochrone_limits = 20,
                .polygon_corners = 10'000,
                .search_space_roads = 15'000,
                .fleet_tasks = 4000,
                .fleet_seconds = 50,
                .allows_baselines = false};
    }
};

struct EngineSettings {
    RequestLimits limits{};
    /// The budget of the `WeightCache`. The default is in `Tuning`.
    std::optional<std::size_t> weight_cache_bytes{};
    /// Whether a map with one profile answers to any name that is not another vehicle's, as OSRM's clients need.
    bool answers_to_any_profile = false;
};

}  // namespace chemin

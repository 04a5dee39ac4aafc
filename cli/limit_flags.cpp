#include "cli/limit_flags.hpp"

#include <climits>

namespace chemin {
namespace {

template <class Limits>
using LimitFlag = std::tuple<const char*, std::size_t Limits::*, const char*>;

constexpr auto kRequestLimitFlags = std::to_array<LimitFlag<RequestLimits>>({
    {"--max-route-coordinates", &RequestLimits::route_coordinates, "In one route"},
    {"--max-trip-coordinates", &RequestLimits::trip_coordinates, "In one trip"},
    {"--max-match-coordinates", &RequestLimits::match_coordinates, "In one trace"},
    {"--max-table-coordinates", &RequestLimits::table_coordinates, "In one table"},
    {"--max-table-cells", &RequestLimits::table_cells, "Sources times destinations"},
    {"--max-table-searches", &RequestLimits::table_searches,
     "The smaller side of a table or trip that no hierarchy serves"},
    {"--max-nearest-results", &RequestLimits::nearest_results, "The highest number=, and limit= of a search"},
    {"--max-isochrone-limits", &RequestLimits::isochrone_limits, "In one request"},
    {"--max-polygon-corners", &RequestLimits::polygon_corners, "In all polygons of avoid=, and in all of areas"},
    {"--max-fleet-tasks", &RequestLimits::fleet_tasks, "Jobs, pickups and deliveries in one problem"},
    {"--max-fleet-seconds", &RequestLimits::fleet_seconds, "Of the search for one plan"},
});

constexpr auto kServerLimitFlags = std::to_array<LimitFlag<ServerLimits>>({
    {"--max-url-bytes", &ServerLimits::url_bytes, "With the other header fields"},
    {"--max-body-bytes", &ServerLimits::body_bytes, "Of a POST, a PUT or a PATCH"},
    {"--max-json-depth", &ServerLimits::json_depth, "Of a body"},
    {"--max-connections", &ServerLimits::connections, "Open at once"},
    {"--max-queued-requests", &ServerLimits::queued_requests, "Heavy ones, waiting or under way"},
    {"--max-buffered-megabytes", &ServerLimits::buffered_megabytes, "Of bodies and replies, over all connections"},
    {"--max-idle-seconds", &ServerLimits::idle_seconds, "To send a header or a body, or to take more of a reply"},
    {"--max-query-seconds", &ServerLimits::query_seconds, "To be answered, with any wait for a worker"},
    {"--max-update-seconds", &ServerLimits::update_seconds, "The same for an update of traffic or prices"},
});

}  // namespace

void add_limit_flags(Command& command, RequestLimits& of_requests, ServerLimits& of_server) {
    const auto add = [&](const auto& flags, auto& limits) {
        for (const auto& [flag, limit, help] : flags)
            command.option(flag, limits.*limit, help).within(1, INT_MAX).shows_default().in_group("Limits");
    };
    add(kRequestLimitFlags, of_requests);
    add(kServerLimitFlags, of_server);
}

}  // namespace chemin

#pragma once

#include <bitset>

#include "http/reply/json.hpp"
#include "http/request/options.hpp"
#include "routing/waypoint.hpp"

namespace chemin {

enum class Geometries : std::uint8_t { polyline, polyline6, geojson };
enum class Overview : std::uint8_t { simplified, full, none };
enum class Annotation : std::uint8_t { nodes, distance, duration, weight, speed, datasources, price };

inline constexpr std::array<std::string_view, 7> kAnnotationNames{"nodes", "distance",    "duration", "weight",
                                                                  "speed", "datasources", "price"};

/// How a request wants its routes written.
struct RouteFormat {
    Geometries geometries = Geometries::polyline;
    Overview overview = Overview::simplified;
    std::bitset<kAnnotationNames.size()> annotations;
    bool steps = false;

    static RouteFormat take(Options& options);
};

/// How a request wants its waypoints written.
struct WaypointFormat {
    bool skipped = false;
    bool hints = true;

    static WaypointFormat take(Options& options);

    /// The members of one waypoint's object.
    void write_members(Json& json, const Roads& roads, const Spot& spot) const;

    /// The member `name`, unless waypoints are skipped.
    void write_all(Json& json, std::string_view name, const Roads& roads, std::span<const Spot> spots) const;
};

void write_line(Json& json, std::span<const Coordinate> line, Geometries geometries);

}  // namespace chemin

#include "graph/geo.hpp"

#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "support/refusal.hpp"

namespace chemin {

double metres_between(Coordinate a, Coordinate b) {
    constexpr double kRadiansPerStep = kRadiansPerDegree / Coordinate::kPerDegree;
    const double north = std::sin((b.y - a.y) * kRadiansPerStep / 2);
    const double east = std::sin(static_cast<double>(eastward(a, b)) * kRadiansPerStep / 2);
    const double haversine =
        north * north + std::cos(a.y * kRadiansPerStep) * std::cos(b.y * kRadiansPerStep) * east * east;
    return 2 * kEarthRadiusMetres * std::asin(std::sqrt(std::min(haversine, 1.0)));
}

Coordinate interpolate(Coordinate from, Coordinate to, double fraction) {
    const std::int64_t east = std::llrint(static_cast<double>(eastward(from, to)) * fraction);
    return {static_cast<std::int32_t>(wrap_longitude(from.x + east)),
            static_cast<std::int32_t>(from.y + std::llrint((to.y - from.y) * fraction))};
}

Bearing bearing(Coordinate from, Coordinate to) {
    const Vector heading = Plane{from}.project(to);
    return static_cast<Bearing>((std::lrint(std::atan2(heading.x, heading.y) / kRadiansPerDegree) + 360) % 360);
}

std::uint64_t hilbert_key(Coordinate place) {
    constexpr std::uint32_t kTopBit = 1U << 31;
    std::uint32_t x = static_cast<std::uint32_t>(place.x) ^ kTopBit;
    std::uint32_t y = static_cast<std::uint32_t>(place.y) ^ kTopBit;
    std::uint64_t key = 0;
    for (std::uint32_t bit = kTopBit; bit != 0; bit >>= 1) {
        const bool east = (x & bit) != 0;
        const bool north = (y & bit) != 0;
        key = key << 2 | ((east ? 3U : 0U) ^ (north ? 1U : 0U));
        if (!north) std::tie(x, y) = east ? std::pair{~y, ~x} : std::pair{y, x};
    }
    return key;
}

Coordinate checked_coordinate(double lon, double lat) {
    if (!(std::abs(lon) <= 180))
        throw Refusal{Code::invalid_value, fmt::format("Longitude {} is not between -180 and 180", lon)};
    if (!(std::abs(lat) <= 90)) {
        throw Refusal{Code::invalid_value,
                      fmt::format("Latitude {} is not between -90 and 90; the order is longitude,latitude", lat)};
    }
    return Coordinate::degrees(lon, lat);
}

std::vector<api::Place> places_of(std::span<const Coordinate> line) {
    std::vector<api::Place> places(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) places[i] = line[i].place();
    return places;
}

std::vector<Coordinate> coordinates_of(std::span<const api::Place> places) {
    std::vector<Coordinate> coordinates;
    coordinates.reserve(places.size());
    for (const api::Place place : places) coordinates.push_back(checked_coordinate(place.lon, place.lat));
    return coordinates;
}

}  // namespace chemin

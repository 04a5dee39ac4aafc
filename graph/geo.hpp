#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>
#include <vector>

#include "chemin/request.hpp"

namespace chemin {

inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;
inline constexpr double kEarthRadiusMetres = 6'371'008.8;
inline constexpr double kMetresPerDegree = kEarthRadiusMetres * kRadiansPerDegree;

/// A place in OpenStreetMap's own precision: `x` is longitude and `y` latitude, in steps of 1e-7 degrees.
struct Coordinate {
    static constexpr double kPerDegree = 1e7;
    static constexpr std::int64_t kHalfTurn = 1'800'000'000;

    std::int32_t x = 0;
    std::int32_t y = 0;

    static Coordinate degrees(double lon, double lat) {
        return {static_cast<std::int32_t>(std::lrint(lon * kPerDegree)),
                static_cast<std::int32_t>(std::lrint(lat * kPerDegree))};
    }

    static Coordinate of(api::Place place) { return degrees(place.lon, place.lat); }
    api::Place place() const { return {lon(), lat()}; }
    double lon() const { return x / kPerDegree; }
    double lat() const { return y / kPerDegree; }
    bool operator==(const Coordinate&) const = default;
};

/// Throws `Refusal` if it is no place on Earth.
Coordinate checked_coordinate(double lon, double lat);

// Between the engine's coordinates and the degrees of requests and results.
std::vector<api::Place> places_of(std::span<const Coordinate> line);
std::vector<Coordinate> coordinates_of(std::span<const api::Place> places);  ///< As `checked_coordinate`.

/// Brings a longitude, or a difference of two, back between -180 and 180 degrees.
constexpr std::int64_t wrap_longitude(std::int64_t x) {
    if (x > Coordinate::kHalfTurn) return x - 2 * Coordinate::kHalfTurn;
    return x < -Coordinate::kHalfTurn ? x + 2 * Coordinate::kHalfTurn : x;
}

/// How far east `to` lies of `from`, the short way round.
constexpr std::int64_t eastward(Coordinate from, Coordinate to) { return wrap_longitude(std::int64_t{to.x} - from.x); }

/// The great-circle distance, by the haversine formula.
double metres_between(Coordinate a, Coordinate b);

/// The point at `fraction` of the way from `from` to `to`, linear in longitude and latitude.
Coordinate interpolate(Coordinate from, Coordinate to, double fraction);

/// Whole degrees clockwise from north, 0 to 359.
using Bearing = std::uint16_t;

Bearing bearing(Coordinate from, Coordinate to);

constexpr Bearing opposite(Bearing heading) { return static_cast<Bearing>((heading + 180) % 360); }

/// The change of heading in degrees, from -180 to 179. Right is positive.
constexpr int turn_angle(Bearing before, Bearing after) { return (after - before + 540) % 360 - 180; }

/// The position along a Hilbert curve that covers the world. Nearby places mostly get nearby keys.
std::uint64_t hilbert_key(Coordinate place);

/// A bounding box, empty by default.
struct Box {
    Coordinate min{std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::max()};
    Coordinate max{std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::int32_t>::min()};

    void extend(Coordinate place) {
        min = {std::min(min.x, place.x), std::min(min.y, place.y)};
        max = {std::max(max.x, place.x), std::max(max.y, place.y)};
    }

    void extend(const Box& other) {
        extend(other.min);
        extend(other.max);
    }

    bool touches(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
    Coordinate centre() const {
        return {static_cast<std::int32_t>((std::int64_t{min.x} + max.x) / 2), (min.y + max.y) / 2};
    }
};

struct Vector {
    double x = 0;
    double y = 0;

    friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
    friend Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
    friend Vector operator*(Vector a, double factor) { return {a.x * factor, a.y * factor}; }
    friend double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
    friend double cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
};

/// How far along the segment from `a` to `b` its closest point to the origin lies, from 0 to 1.
inline double closest_fraction(Vector a, Vector b) {
    const Vector along = b - a;
    const double squared = dot(along, along);
    return squared > 0 ? std::clamp(-dot(a, along) / squared, 0.0, 1.0) : 0;
}

/// An equirectangular projection to metres east and north of an origin. Its distances are accurate near the origin's
/// latitude, and obey the triangle inequality everywhere.
class Plane {
public:
    explicit Plane(Coordinate origin)
        : origin_{origin}, east_scale_{kNorthScale * std::cos(origin.lat() * kRadiansPerDegree)} {}

    Vector between(Coordinate from, Coordinate to) const {
        return {static_cast<double>(eastward(from, to)) * east_scale_, (to.y - from.y) * kNorthScale};
    }

    Vector project(Coordinate place) const { return between(origin_, place); }

    Coordinate unproject(Vector place) const {
        return {static_cast<std::int32_t>(wrap_longitude(origin_.x + std::llrint(place.x / east_scale_))),
                static_cast<std::int32_t>(origin_.y + std::llrint(place.y / kNorthScale))};
    }

    /// Unprojects to degrees without wrapping the longitude, so a shape stays in one piece across the antimeridian.
    Vector in_degrees(Vector place) const {
        return Vector{origin_.x + place.x / east_scale_, origin_.y + place.y / kNorthScale} *
               (1 / Coordinate::kPerDegree);
    }
    double distance(Coordinate from, Coordinate to) const {
        const Vector offset = between(from, to);
        return std::sqrt(dot(offset, offset));
    }

    /// The squared distance from the origin to the nearest point of the box.
    double squared_distance(const Box& box) const {
        const std::int64_t x = origin_.x;
        const std::int64_t direct = std::max({box.min.x - x, x - box.max.x, std::int64_t{0}});
        const std::int64_t other_way_round = 2 * Coordinate::kHalfTurn - std::max(box.max.x - x, x - box.min.x);
        const Vector gap{static_cast<double>(std::min(direct, other_way_round)) * east_scale_,
                         std::max({box.min.y - origin_.y, origin_.y - box.max.y, 0}) * kNorthScale};
        return dot(gap, gap);
    }

private:
    static constexpr double kNorthScale = kMetresPerDegree / Coordinate::kPerDegree;

    Coordinate origin_;
    double east_scale_;
};

}  // namespace chemin

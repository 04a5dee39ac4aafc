#include "planning/crowd/velocity.hpp"

namespace chemin::crowd {
namespace {

constexpr double kTolerance = 1e-9;

Vector turned_left(Vector vector) { return {-vector.y, vector.x}; }

/// The point nearest to `wish` on the edge of `plane` that keeps to the speed and to the `others`.
std::optional<Vector> nearest_on_edge(HalfPlane plane, Vector wish, double speed, std::span<const HalfPlane> others) {
    if (std::abs(plane.limit) > speed) return std::nullopt;
    const Vector foot = plane.normal * plane.limit;
    const Vector along = turned_left(plane.normal);
    double high = std::sqrt(speed * speed - plane.limit * plane.limit);
    double low = -high;
    for (const HalfPlane& other : others) {
        const double slope = dot(other.normal, along);
        const double room = other.limit + kTolerance - dot(other.normal, foot);
        if (slope > 0) high = std::min(high, room / slope);
        if (slope < 0) low = std::max(low, room / slope);
        if (low > high || (slope == 0 && room < 0)) return std::nullopt;
    }
    return foot + along * std::clamp(dot(wish, along), low, high);
}

}  // namespace

/// The relative velocities that collide within the horizon form a cone round `way`, whose tip is cut off by a circle.
/// The half-plane touches that shape at the point nearest to the present relative velocity.
HalfPlane avoid(Vector way, Vector own_velocity, Vector other_velocity, double contact, double horizon) {
    const Vector relative = own_velocity - other_velocity;
    const double distance = length(way);
    const Vector towards = way * (1 / distance);
    const double sine = std::min(contact / distance, 1.0);  // Of half the cone's angle.
    const Vector to_circle = way * (1 / horizon) - relative;
    const double from_circle = length(to_circle);
    Vector normal;
    double intrusion = 0;
    if (dot(to_circle, towards) > sine * from_circle) {
        normal = to_circle * (1 / from_circle);
        intrusion = contact / horizon - from_circle;
    } else {
        const double side = cross(way, relative) > 0 ? -1 : 1;
        normal = towards * sine + turned_left(towards) * (side * std::sqrt(1 - sine * sine));
        intrusion = dot(relative, normal);
    }
    return {normal, dot(normal, own_velocity) - intrusion / 2};
}

/// Seidel's incremental method: the best point moves only if a new half-plane excludes it, and then to that one's edge.
Vector nearest_velocity(Vector wish, double speed, std::span<HalfPlane> planes) {
    Vector best = wish * (speed / std::max(length(wish), speed));
    std::size_t kept = 0;
    for (const HalfPlane plane : planes) {
        if (dot(plane.normal, best) > plane.limit + kTolerance) {
            const std::optional<Vector> on_edge = nearest_on_edge(plane, wish, speed, planes.first(kept));
            if (!on_edge) continue;
            best = *on_edge;
        }
        planes[kept++] = plane;
    }
    return best;
}

}  // namespace chemin::crowd

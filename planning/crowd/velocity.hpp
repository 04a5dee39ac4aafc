#pragma once

#include <span>

#include "planning/crowd/floor.hpp"

namespace chemin::crowd {

/// The velocities `v` with `dot(normal, v) <= limit`. The normal has the length 1.
struct HalfPlane {
    Vector normal;
    double limit = 0;
};

/// The velocities that close no more than `gap` in `seconds`, towards something that lies along `way`. Standing still
/// is always among them.
inline HalfPlane keep_gap(Vector way, double distance, double gap, double seconds) {
    return {way * (1 / distance), std::max(gap, 0.0) / seconds};
}

/// The velocities with which a walker does its half of avoiding another for `horizon` seconds: optimal reciprocal
/// collision avoidance, or ORCA (van den Berg, Guy, Lin and Manocha, 2011). `way` leads to the other, and the two touch
/// at a distance of `contact`.
HalfPlane avoid(Vector way, Vector own_velocity, Vector other_velocity, double contact, double horizon);

/// The velocity nearest to `wish` that is no faster than `speed` and lies in the half-planes. One that contradicts
/// those before it is left out.
Vector nearest_velocity(Vector wish, double speed, std::span<HalfPlane> planes);

}  // namespace chemin::crowd

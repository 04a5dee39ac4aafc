#pragma once

#include <array>
#include <optional>

#include "graph/roads.hpp"
#include "routing/snapping/square_walk.hpp"

namespace chemin {

/// The side of the road on which a waypoint must lie when it is reached or left.
enum class Approach : std::uint8_t { unrestricted, curb, opposite };

struct Heading {
    Bearing bearing = 0;
    int tolerance = 0;  ///< In degrees, to either side.
};

/// A place as the user gives it.
struct Waypoint {
    static constexpr double kDefaultRadius = 50'000;

    Coordinate location;
    double radius = kDefaultRadius;  ///< In metres.
    std::optional<Heading> heading{};
    Approach approach = Approach::unrestricted;
    bool snaps_to_any = false;  ///< Whether it may snap to a ferry too, and never takes a fallback.
    std::size_t number = 0;     ///< Its place among the request's coordinates, by which a refusal names it.
};

/// A waypoint's place on a road.
struct Snap {
    EdgeId edge;
    std::uint32_t segment = 0;  ///< The index of the segment's first point along the edge.
    Length offset;              ///< From the start of the edge.
    Coordinate location;
    Coordinate input_location;  ///< The waypoint's own location.
    double metres_away = 0;
    BothWays<bool> usable;  ///< The directions of the edge in which a route may leave or reach it.
    JunctionId junction;    ///< Set if the snap is exactly on a junction, and may use any road there.

    /// Set if the snap is in a square. `edge` is then on the square's outline, and serves only to name it.
    std::shared_ptr<const SquareAccess> square_access{};

    /// Whether the two are the same place for routing, so that the leg between them is empty.
    bool is_at(const Snap& other) const {
        if (square_access || other.square_access)
            return square_access && other.square_access && location == other.location;
        if (junction.valid() || other.junction.valid()) return junction == other.junction;
        return edge == other.edge && offset == other.offset && usable.forward == other.usable.forward &&
               usable.backward == other.usable.backward;
    }
};

/// A waypoint's nearest snap, and then its fallback (see `Fallbacks`). They may be the same.
using SnapCandidates = std::array<Snap, 2>;

}  // namespace chemin

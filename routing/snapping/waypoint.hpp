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
    bool snaps_to_any = false;  ///< Also to a ferry, and with no fallback.
};

/// A waypoint's place on a road.
struct Snap {
    EdgeId edge;
    std::uint32_t segment = 0;  ///< Named by its first point along the edge.
    Length offset;              ///< Along the edge.
    Coordinate location;
    Coordinate asked;  ///< The waypoint's own location.
    double metres_away = 0;
    BothWays<bool> usable;
    JunctionId junction;  ///< Set if the snap is exactly on one, and any road there will do.

    std::shared_ptr<const SquareAccess>
        square_access{};  ///< Set if the snap is in a square. Then `edge` only lends its name.

    bool is_at(const Snap& other) const {
        if (square_access || other.square_access)
            return square_access && other.square_access && location == other.location;
        if (junction.valid() || other.junction.valid()) return junction == other.junction;
        return edge == other.edge && offset == other.offset && usable.forward == other.usable.forward &&
               usable.backward == other.usable.backward;
    }
};

/// A waypoint's nearest road, and its fallback.
using SnapCandidates = std::array<Snap, 2>;

}  // namespace chemin

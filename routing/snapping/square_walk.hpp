#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "graph/roads.hpp"

namespace chemin {

struct Snap;

/// A shortest walk within a square. It follows no edge of the graph, and bends only at corners. A matched trace also
/// has one for each step off the legal roads.
struct SquareWalk {
    std::vector<Coordinate> line;
    Quantities used;
    EdgeId rim;           ///< On the outline of its square, whose kind of road it counts as.
    JunctionId junction;  ///< Where it joins the roads, if it does.
    bool is_off_road = false;
};

/// How a place in a square is left and reached: for each junction round it, one walk there and one from there.
struct SquareAccess {
    SquareId square;
    BothWays<std::vector<SquareWalk>> walks;
};

/// Moves a snap off its road and into a square if its waypoint lies in one, unless the waypoint is on a way that is
/// mapped across it. `roads` must have squares; `allows` tells whether the request may use a square's outline.
void step_into_square(const Roads& roads, Snap& snap, const std::function<bool(DirectedEdge)>& allows);

/// The best walk between two snaps that uses no road, if there is one.
std::optional<SquareWalk> walk_between(const Roads& roads, const Snap& from, const Snap& to);

}  // namespace chemin

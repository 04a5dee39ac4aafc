#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "graph/roads.hpp"

namespace chemin {

struct Spot;

/// A taut walk within a square, off the graph.
struct Stroll {
    std::vector<Coordinate> line;
    Quantities used;
    JunctionId junction;  ///< Where it joins the roads, if it does.
};

/// How a place in a square is left and reached: for each junction round it, one stroll there and one from there.
struct Standpoint {
    SquareId square;
    BothWays<std::vector<Stroll>> strolls;
};

/// Moves a spot off its road if its waypoint lies in a square, unless it is on a way that is mapped there.
void step_into_square(const Roads& roads, Spot& spot, const std::function<bool(Course)>& allows);

/// The best walk between two spots that uses no road, if there is one.
std::optional<Stroll> stroll_between(const Roads& roads, const Spot& from, const Spot& to);

}  // namespace chemin

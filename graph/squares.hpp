#pragma once

#include <array>

#include "graph/array.hpp"
#include "graph/geo.hpp"

namespace chemin {

using SquareId = Id<struct SquareTag>;
using CornerId = Id<struct CornerTag>;      ///< Within one square.
using TriangleId = Id<struct TriangleTag>;  ///< Within one square.

struct Corner {
    Coordinate place;
    JunctionId junction;  ///< Set if a walk may join the roads here.
};

struct Triangle {
    std::array<CornerId, 3> corners;       ///< Anticlockwise.
    std::array<TriangleId, 3> neighbours;  ///< Across the side from each corner to the next; invalid at a wall.
};

/// The open areas that can be walked across, each as a navigation mesh.
struct Squares {
    struct Square {
        Box box;
        EdgeId rim;  ///< An edge of the outline. Walks across the square take its name and speed.
    };

    Array<Square, SquareId> all;  ///< Sorted by the southern side of their boxes.
    Lists<Corner, SquareId> corners;
    Lists<Triangle, SquareId> triangles;
    std::int32_t tallest = 0;  ///< The greatest height of a box, which bounds a search of `all` by latitude.

    static void fields(auto& self, auto visit) {
        visit("all", self.all);
        visit("corners", self.corners);
        visit("triangles", self.triangles);
        visit("tallest", self.tallest);
    }
};

}  // namespace chemin

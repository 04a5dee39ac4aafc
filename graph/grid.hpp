#pragma once

#include "graph/array.hpp"
#include "graph/geo.hpp"
#include "graph/graph.hpp"

namespace chemin {

/// The cells of a tile grid. Each open cell is a vertex, whose entry in `Network::places` is its column and row.
struct Grid {
    struct Rules {
        std::int32_t width = 0;
        std::int32_t height = 0;
        Weight straight = 1;
        Weight diagonal = 2;  ///< Two straight steps where there are no diagonals.
        Weight per_unit = 1;  ///< The weight that is reported as a cost of 1.
    };

    Rules rules;
    Array<VertexId> vertex_of_cell;  ///< Row by row; invalid for a wall.
    Array<Link> teleports;

    /// Invalid for a wall, or for a cell outside the grid.
    VertexId vertex_at(std::int64_t x, std::int64_t y) const {
        return x >= 0 && y >= 0 && x < rules.width && y < rules.height ? vertex_of_cell[y * rules.width + x]
                                                                       : VertexId{};
    }
    /// The distance without walls or teleports: octile, or Manhattan if the grid has no diagonals.
    Cost open_distance(Coordinate from, Coordinate to) const {
        const auto [less, more] = std::minmax({std::abs(from.x - to.x), std::abs(from.y - to.y)});
        return Cost{less} * rules.diagonal + Cost{more - less} * rules.straight;
    }

    static void fields(auto& self, auto visit) {
        visit("rules", self.rules);
        visit("vertex_of_cell", self.vertex_of_cell);
        visit("teleports", self.teleports);
    }
};

}  // namespace chemin

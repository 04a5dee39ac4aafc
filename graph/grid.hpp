#pragma once

#include "graph/array.hpp"
#include "graph/geo.hpp"
#include "graph/graph.hpp"

namespace chemin {

/// What the vertices of a tile grid stand for. Their places are their columns and rows.
struct Grid {
    struct Rules {
        std::int32_t width = 0;
        std::int32_t height = 0;
        Weight straight = 1;
        Weight diagonal = 2;  ///< Two straight steps where there are no diagonals.
        Weight per_unit = 1;  ///< The weight of what users see as 1.
    };

    Rules rules;
    Array<VertexId> vertex_of_cell;  ///< Row by row; none for a wall.
    Array<Link> teleports;

    /// None for a wall, or outside.
    VertexId vertex_at(std::int64_t x, std::int64_t y) const {
        return x >= 0 && y >= 0 && x < rules.width && y < rules.height ? vertex_of_cell[y * rules.width + x]
                                                                       : VertexId{};
    }
    /// Without walls or teleports: the octile distance, which without diagonals is the Manhattan distance.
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

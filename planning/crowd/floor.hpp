#pragma once

#include "graph/network.hpp"

namespace chemin::crowd {

inline double length(Vector vector) { return std::sqrt(dot(vector, vector)); }

/// A grid as a continuous space for discs of one radius. Lengths are in cells.
class Floor {
public:
    /// `network` must be a grid with eight neighbours, and must outlive the floor.
    Floor(const Network& network, double radius);

    const Grid& grid() const { return *network_.grid; }
    /// The steps between those cells in whose middle a disc fits.
    const Graph& graph() const { return graph_; }
    double radius() const { return radius_; }

    Coordinate place(VertexId cell) const { return network_.places[cell]; }
    Vector middle(VertexId cell) const { return {place(cell).x + 0.5, place(cell).y + 0.5}; }
    /// Invalid in a wall.
    VertexId cell_at(Vector point) const { return grid().vertex_at(whole(point.x), whole(point.y)); }
    bool fits(VertexId cell) const { return clearances_[cell] >= radius_; }
    /// Whether a disc can go straight from one point to the other. `from` must not be in a wall.
    bool is_clear(Vector from, Vector to) const;

    /// For each wall cell within `reach`, calls `visit` with its middle and the way from `point` to its nearest point.
    void for_each_wall(Vector point, double reach, auto visit) const {
        for (std::int64_t y = whole(point.y - reach); y <= whole(point.y + reach); ++y) {
            for (std::int64_t x = whole(point.x - reach); x <= whole(point.x + reach); ++x) {
                if (grid().vertex_at(x, y).valid()) continue;
                const Vector way{way_into(x, point.x), way_into(y, point.y)};
                if (dot(way, way) < reach * reach)
                    visit(Vector{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5}, way);
            }
        }
    }

    /// Rounds down a number that is not far below 0.
    static std::int64_t whole(double number) { return static_cast<std::int64_t>(number + 64) - 64; }

private:
    static double way_into(std::int64_t cell, double from) {
        return std::clamp(from, static_cast<double>(cell), static_cast<double>(cell + 1)) - from;
    }
    double clearance(Vector point, double reach) const;

    const Network& network_;
    double radius_;
    IdVector<VertexId, double> clearances_;  ///< From each cell's middle to the nearest wall, up to a few cells.
    Graph graph_;
};

}  // namespace chemin::crowd

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "graph/geo.hpp"

namespace chemin {

/// An outline, anticlockwise, and then its holes, clockwise. Each ring repeats its first point.
using Outline = std::vector<std::vector<Vector>>;

/// A grid of square cells over part of a plane, each inside or outside a region, or not yet known.
class Raster {
public:
    enum class State : std::uint8_t { unknown, outside, inside };

    /// Covers the box between the corners `low` and `high`. `cell_size` must be positive. The middles of
    /// the cells are its multiples, so grids of one size agree.
    Raster(Vector low, Vector high, double cell_size);

    /// Sets the cells along a line to `state`. What lies off the grid is left out.
    void draw(Vector from, Vector to, State state);
    /// Gives unknown cells the state of the nearest known one, up to `distance` away.
    void spread(double distance);
    /// Makes the inside hold all the outlines of `other`, as far as they lie on this grid.
    void cover(const Raster& other);
    /// Adds to the inside each hole that is smaller than a square, or on average a quarter as wide. The square's side
    /// is `pocket` for a hole with cells that are outside, and `blank` for one of which nothing is known.
    void fill_holes_below(double pocket, double blank);
    /// Traces the borders of the inside. The rings pass between the middles of cells, at `share` of the way out, which
    /// must lie strictly between 0 and 1. So no two touch and none crosses itself.
    std::vector<Outline> outlines(double share) const;

private:
    bool is_inside(std::ptrdiff_t cell) const { return cells_[cell] == State::inside; }
    /// Cells in a row that are all inside, or all not.
    struct Run {
        std::ptrdiff_t first;
        std::ptrdiff_t last;  ///< One past the end.
        std::size_t region;   ///< The first run of those that are connected to it.
        std::ptrdiff_t shared_with_row_below = 0;
    };

    /// Cells inside are connected by their corners too, and the others only by their sides.
    std::vector<Run> runs_of(bool inside) const;
    std::vector<Vector> trace(std::ptrdiff_t start, double share, std::vector<bool>& traced) const;

    double cell_size_;
    Vector origin_;  ///< The middle of the first cell, in cells.
    Vector low_;     ///< The same on the plane.
    std::ptrdiff_t width_;
    std::ptrdiff_t height_;
    std::vector<State> cells_;               ///< The outermost cells are never inside.
    std::array<std::ptrdiff_t, 4> steps_{};  ///< Offsets to the neighbours: east, north, west and south.
};

}  // namespace chemin

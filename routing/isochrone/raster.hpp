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

    /// Covers the box between the corners `low` and `high`. `cell_size` must be positive.
    Raster(Vector low, Vector high, double cell_size);

    /// Sets the cells along a line to `state`. What lies off the grid is left out.
    void draw(Vector from, Vector to, State state);
    /// Gives unknown cells the state of the nearest known one, up to `distance` away.
    void spread(double distance);
    /// Traces the borders of the inside. The rings run through the middles of cell borders, so no two touch and none
    /// crosses itself.
    std::vector<Outline> outlines() const;

private:
    bool is_inside(std::ptrdiff_t cell) const { return cells_[cell] == State::inside; }
    void flood(std::ptrdiff_t start, std::uint32_t label, std::vector<std::uint32_t>& labels) const;
    std::vector<Vector> trace(std::ptrdiff_t start, std::vector<bool>& traced) const;

    Vector low_;
    double cell_size_;
    std::ptrdiff_t width_;
    std::ptrdiff_t height_;
    std::vector<State> cells_;               ///< The outermost cells stay outside, so all others have eight neighbours.
    std::array<std::ptrdiff_t, 8> steps_{};  ///< Offsets to the neighbours: east, north, west, south, diagonals.
};

}  // namespace chemin

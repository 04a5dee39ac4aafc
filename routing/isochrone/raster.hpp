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

    Raster(Vector low, Vector high, double cell_size);

    /// What lies off the grid is left out.
    void draw(Vector from, Vector to, State state);
    /// Gives unknown cells the state of the nearest known one, up to `distance` away.
    void spread(double distance);
    /// Round the inside. The rings run through the middles of cell borders, so no two touch and none crosses itself.
    std::vector<Outline> outlines() const;

private:
    bool is_inside(std::ptrdiff_t cell) const { return cells_[cell] == State::inside; }
    void flood(std::ptrdiff_t start, std::uint32_t label, std::vector<std::uint32_t>& labels) const;
    std::vector<Vector> trace(std::ptrdiff_t start, std::vector<bool>& traced) const;

    Vector low_;
    double cell_size_;
    std::ptrdiff_t width_;
    std::ptrdiff_t height_;
    std::vector<State> cells_;               ///< Its frame stays outside, so that every other cell has all neighbours.
    std::array<std::ptrdiff_t, 8> steps_{};  ///< East, north, west and south; then the diagonals.
};

}  // namespace chemin

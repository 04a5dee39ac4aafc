#include "routing/isochrone/raster.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <span>
#include <utility>

#include "support/work_limit.hpp"

namespace chemin {

Raster::Raster(Vector low, Vector high, double cell_size)
    : low_{low - Vector{cell_size, cell_size}},
      cell_size_{cell_size},
      width_{std::lrint((high.x - low.x) / cell_size) + 3},
      height_{std::lrint((high.y - low.y) / cell_size) + 3},
      cells_(width_ * height_, State::outside),
      steps_{1, width_, -1, -width_, width_ + 1, width_ - 1, -width_ - 1, -width_ + 1} {
    assert(cell_size > 0 && low.x <= high.x && low.y <= high.y);
    WorkLimit::spend(cells_.size() / 4);
    for (std::ptrdiff_t y = 1; y < height_ - 1; ++y) std::fill_n(&cells_[y * width_ + 1], width_ - 2, State::unknown);
}

void Raster::draw(Vector from, Vector to, State state) {
    const Vector start = (from - low_) * (1 / cell_size_);
    const Vector along = (to - from) * (1 / cell_size_);
    const long count = std::lrint(std::max(std::abs(along.x), std::abs(along.y))) + 1;
    for (long i = 0; i <= count; ++i) {
        const Vector point = start + along * (static_cast<double>(i) / static_cast<double>(count));
        const long x = std::lrint(point.x);
        const long y = std::lrint(point.y);
        if (x > 0 && y > 0 && x < width_ - 1 && y < height_ - 1) cells_[y * width_ + x] = state;
    }
}

void Raster::spread(double distance) {
    std::vector<std::ptrdiff_t> front;
    for (const State state : {State::inside, State::outside}) {
        for (std::ptrdiff_t y = 1; y < height_ - 1; ++y) {
            for (std::ptrdiff_t cell = y * width_ + 1; cell < (y + 1) * width_ - 1; ++cell) {
                if (cells_[cell] == state) front.push_back(cell);
            }
        }
    }
    // Four and eight neighbours in turn grow an octagon, which is round enough.
    for (long round = 0; round < std::lrint(distance / cell_size_); ++round) {
        for (const std::ptrdiff_t cell : std::exchange(front, {})) {
            for (const std::ptrdiff_t step : std::span{steps_}.first(round % 2 == 0 ? 4 : 8)) {
                if (cells_[cell + step] != State::unknown) continue;
                cells_[cell + step] = cells_[cell];
                front.push_back(cell + step);
            }
        }
    }
}

std::vector<Outline> Raster::outlines() const {
    std::vector<Outline> found;
    std::vector<std::uint32_t> labels(cells_.size());
    std::vector<bool> traced(cells_.size());
    // Scanning from the north-east meets the outline of each region before any of its holes.
    for (std::ptrdiff_t cell = std::ssize(cells_) - 1; cell >= 0; --cell) {
        if (!is_inside(cell) || is_inside(cell + 1) || traced[cell]) continue;
        if (labels[cell] == 0) {
            found.emplace_back();
            flood(cell, static_cast<std::uint32_t>(found.size()), labels);
        }
        found[labels[cell] - 1].push_back(trace(cell, traced));
    }
    return found;
}

void Raster::flood(std::ptrdiff_t start, std::uint32_t label, std::vector<std::uint32_t>& labels) const {
    labels[start] = label;
    for (std::vector<std::ptrdiff_t> pending{start}; !pending.empty();) {
        const std::ptrdiff_t cell = pending.back();
        pending.pop_back();
        for (const std::ptrdiff_t step : steps_) {
            if (is_inside(cell + step) && std::exchange(labels[cell + step], label) == 0)
                pending.push_back(cell + step);
        }
    }
}

// Walks with the inside on the left, from the eastern border of `start`. `side` is where the outside lies.
std::vector<Vector> Raster::trace(std::ptrdiff_t start, std::vector<bool>& traced) const {
    constexpr std::array<Vector, 4> kHalfSteps{{{0.5, 0}, {0, 0.5}, {-0.5, 0}, {0, -0.5}}};
    std::vector<Vector> ring;
    std::ptrdiff_t cell = start;
    for (std::size_t side = 0;;) {
        const std::ptrdiff_t row = cell / width_;
        const Vector point = Vector{static_cast<double>(cell % width_), static_cast<double>(row)} + kHalfSteps[side];
        const bool goes_straight =
            ring.size() > 1 && cross(ring.back() - ring[ring.size() - 2], point - ring.back()) == 0;
        (goes_straight ? ring.back() : ring.emplace_back()) = point;
        if (side == 0 && traced[cell]) break;
        if (side == 0) traced[cell] = true;

        const std::size_t ahead = (side + 1) % 4;
        if (is_inside(cell + steps_[ahead] + steps_[side])) {
            cell += steps_[ahead] + steps_[side];
            side = (side + 3) % 4;
        } else if (is_inside(cell + steps_[ahead])) {
            cell += steps_[ahead];
        } else {
            side = ahead;
        }
    }
    for (Vector& point : ring) point = low_ + point * cell_size_;
    return ring;
}

}  // namespace chemin

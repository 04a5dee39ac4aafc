#include "routing/isochrone/raster.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

#include "support/disjoint_sets.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

/// The first cell from `first` on that is not unknown, or else `last`. Most are unknown, so it passes eight at a time.
std::ptrdiff_t first_known(const Raster::State* cells, std::ptrdiff_t first, std::ptrdiff_t last) {
    constexpr std::array<Raster::State, 8> kUnknown{};
    while (first + std::ssize(kUnknown) <= last && std::memcmp(cells + first, kUnknown.data(), kUnknown.size()) == 0)
        first += std::ssize(kUnknown);
    while (first < last && cells[first] == Raster::State::unknown) ++first;
    return first;
}

}  // namespace

Raster::Raster(Vector low, Vector high, double cell_size)
    : cell_size_{cell_size},
      origin_{std::floor(low.x / cell_size) - 3, std::floor(low.y / cell_size) - 3},
      low_{origin_ * cell_size},
      width_{std::lrint((high.x - low_.x) / cell_size) + 5},
      height_{std::lrint((high.y - low_.y) / cell_size) + 5},
      cells_(width_ * height_, State::unknown),
      steps_{1, width_, -1, -width_} {
    assert(cell_size > 0 && low.x <= high.x && low.y <= high.y);
    WorkLimit::spend(cells_.size() / 4);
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

// A chamfer distance transform (Borgefors, 1986), with 5 for a step and 7 for a diagonal one. The order of a path's
// steps does not matter, so those along the rows come first, and then one sweep up the rows and one down, whose cells
// do not wait for each other. A key is twice the distance, plus 1 from a cell that is outside, so the inside wins a
// tie.
void Raster::spread(double distance) {
    using Key = std::int16_t;
    constexpr Key kStep = 10;
    constexpr Key kDiagonal = 14;
    const auto farthest = static_cast<Key>(std::min(distance / cell_size_ * kStep, 30'000.0));
    std::vector<Key> keys(cells_.size(), static_cast<Key>(farthest + 2));
    const std::ptrdiff_t reach = farthest / kStep;
    for (std::ptrdiff_t y = 1; y < height_ - 1; ++y) {
        const State* const cells = &cells_[y * width_];
        Key* const row = &keys[y * width_];
        for (std::ptrdiff_t x = 1, before = 0; x < width_ - 1; ++x) {
            x = first_known(cells, x, width_ - 1);
            const auto key_of = [&](std::ptrdiff_t known) { return cells[known] == State::inside ? 0 : 1; };
            for (std::ptrdiff_t i = before + 1, end = std::min(before + reach + 1, x); before > 0 && i < end; ++i)
                row[i] = static_cast<Key>(key_of(before) + (i - before) * kStep);
            for (std::ptrdiff_t i = std::max(x - reach, before + 1); x < width_ - 1 && i <= x; ++i)
                row[i] = std::min(row[i], static_cast<Key>(key_of(x) + (x - i) * kStep));
            before = x;
        }
    }
    for (const std::ptrdiff_t onward : {1, -1}) {
        for (std::ptrdiff_t y = onward > 0 ? 1 : height_ - 2; y > 0 && y < height_ - 1; y += onward) {
            Key* const row = &keys[y * width_];
            const Key* const last_row = row - onward * width_;
            for (std::ptrdiff_t x = 1; x < width_ - 1; ++x) {
                const auto by_corner = static_cast<Key>(std::min(last_row[x - 1], last_row[x + 1]) + kDiagonal);
                row[x] = std::min(std::min(row[x], static_cast<Key>(last_row[x] + kStep)), by_corner);
            }
        }
    }
    std::ranges::transform(keys, cells_.begin(), [farthest](Key key) {
        return key > farthest ? State::unknown : key % 2 == 0 ? State::inside : State::outside;
    });
}

void Raster::cover(const Raster& other) {
    const double ratio = other.cell_size_ / cell_size_;
    const Vector shift = other.origin_ * ratio - origin_;
    // The outline of another grid may lie up to one of its cells out, and between any four middles of this one.
    const auto span_of = [&, reach = ratio != 1 ? ratio : 0](double from, double to, std::ptrdiff_t size) {
        return std::pair{std::max<std::ptrdiff_t>(std::lrint(std::floor(from - reach)), 1),
                         std::min<std::ptrdiff_t>(std::lrint(std::ceil(to + reach)), size - 2)};
    };
    const auto scaled = [&](std::ptrdiff_t index) { return static_cast<double>(index) * ratio; };
    for (std::ptrdiff_t row = 1; row < other.height_ - 1; ++row) {
        const auto [bottom, top] = span_of(shift.y + scaled(row), shift.y + scaled(row), height_);
        const auto first = other.cells_.begin() + row * other.width_;
        const auto last = first + other.width_;
        for (auto run = std::find(first, last, State::inside); run != last && bottom <= top;) {
            const auto end = std::find_if(run, last, [](State state) { return state != State::inside; });
            const auto [left, right] =
                span_of(shift.x + scaled(run - first), shift.x + scaled(end - first - 1), width_);
            for (std::ptrdiff_t y = bottom; y <= top && left <= right; ++y)
                std::fill_n(&cells_[y * width_ + left], right - left + 1, State::inside);
            run = std::find(end, last, State::inside);
        }
    }
}

std::vector<Raster::Run> Raster::runs_of(bool inside) const {
    std::vector<Run> runs;
    std::vector<std::pair<std::size_t, std::size_t>> touching;
    const auto belongs = [inside](State state) { return (state == State::inside) == inside; };
    const std::ptrdiff_t corner = inside ? 1 : 0;
    std::size_t below = 0;
    for (auto row = cells_.begin(); row != cells_.end(); row += width_) {
        for (auto first = std::find_if(row, row + width_, belongs); first != row + width_;) {
            const auto last = std::find_if_not(first, row + width_, belongs);
            Run& run = runs.emplace_back(Run{first - cells_.begin(), last - cells_.begin(), runs.size()});
            while (runs[below].last + width_ + corner <= run.first) ++below;
            for (std::size_t other = below;
                 runs[other].first + width_ - corner < run.last && runs[other].first < row - cells_.begin(); ++other) {
                run.shared_with_row_below +=
                    std::min(run.last, runs[other].last + width_) - std::max(run.first, runs[other].first + width_);
                touching.emplace_back(other, runs.size() - 1);
            }
            first = std::find_if(last, row + width_, belongs);
        }
    }
    DisjointSets regions{runs.size()};
    for (const auto& [one, other] : touching) regions.union_set(one, other);
    // A region is named by its first run, which is met first.
    for (std::size_t run = 0; run < runs.size(); ++run) {
        std::size_t& name = runs[regions.find_set(run)].region;
        runs[run].region = name = std::min(name, run);
    }
    return runs;
}

void Raster::fill_holes_below(double pocket, double blank) {
    struct Gap {
        double area = 0;
        double border = 0;
        bool is_pocket = false;
    };
    const std::vector<Run> runs = runs_of(false);
    std::vector<Gap> gaps(runs.size());
    for (const auto& [first, last, region, shared] : runs) {
        gaps[region].area += static_cast<double>(last - first);
        gaps[region].border += static_cast<double>(2 + 2 * (last - first - shared));
        gaps[region].is_pocket |=
            region > 0 && std::find(&cells_[first], &cells_[last], State::outside) != &cells_[last];
    }
    // The first gap is the land all round.
    for (const Run& run : runs) {
        const auto [area, border, is_pocket] = gaps[run.region];
        const double side = (is_pocket ? pocket : blank) / cell_size_;
        if (run.region > 0 && (area < side * side || 2 * area / border < side / 4))
            std::fill(&cells_[run.first], &cells_[run.last], State::inside);
    }
}

std::vector<Outline> Raster::outlines(double share) const {
    assert(share > 0 && share < 1);
    const std::vector<Run> runs = runs_of(true);
    std::vector<Outline> found(runs.size());
    std::vector<bool> traced(cells_.size());
    // The first run of a region ends on its outline, so that comes before any of its holes.
    for (const Run& run : runs) {
        if (!traced[run.last - 1]) found[run.region].push_back(trace(run.last - 1, share, traced));
    }
    std::erase_if(found, [](const Outline& outline) { return outline.empty(); });
    return found;
}

// Walks with the inside on the left, from the eastern border of `start`. `side` is where the outside lies.
std::vector<Vector> Raster::trace(std::ptrdiff_t start, double share, std::vector<bool>& traced) const {
    constexpr std::array<Vector, 4> kOutward{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    std::vector<Vector> ring;
    // Points that are in line half way out are so at any share, and there the test is exact.
    Vector last;
    Vector heading;
    std::ptrdiff_t cell = start;
    for (std::size_t side = 0;;) {
        const std::ptrdiff_t row = cell / width_;
        const Vector middle{static_cast<double>(cell % width_), static_cast<double>(row)};
        const Vector half_way = middle + kOutward[side] * 0.5;
        const Vector step = half_way - std::exchange(last, half_way);
        const bool goes_straight = cross(std::exchange(heading, step), step) == 0 && ring.size() > 1;
        (goes_straight ? ring.back() : ring.emplace_back()) = middle + kOutward[side] * share;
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

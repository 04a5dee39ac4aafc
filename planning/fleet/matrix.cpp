#include "planning/fleet/matrix.hpp"

#include <algorithm>

#include "support/work_limit.hpp"

namespace chemin::fleet {

Matrix::Matrix(IdVector<LocationId, Point> points, Rounding rounding)
    : form_{Form::straight}, size_{points.size()}, points_{std::move(points)}, rounding_{rounding} {
    // Looking a value up is quicker than a square root only while the rows stay in the cache.
    constexpr std::size_t kMostDense = 2100;
    if (size_ > kMostDense) return;
    values_.reserve(size_ * size_);
    for (const LocationId from : points_.ids()) {
        for (const LocationId to : points_.ids()) values_.push_back(straight(from, to));
    }
    form_ = Form::dense;
}

Matrix::Matrix(std::shared_ptr<const Cells> cells)
    : form_{Form::cells},
      size_{cells->place_count()},
      values_(cells->pair_count() * Cells::kSize * Cells::kSize),
      cells_{std::move(cells)} {}

bool Matrix::has_gaps() const {
    return std::ranges::find(values_, kNoWay) != values_.end() ||
           std::ranges::find(between_centres_, kNoWay) != between_centres_.end();
}

bool Matrix::fills_gap_of(const Matrix& other) const {
    return !std::ranges::equal(values_, other.values_,
                               [](Value own, Value its) { return own == kNoWay || its != kNoWay; });
}

void Matrix::share_gaps(const Matrix& other) {
    const auto both = [](Value own, Value its) { return its != kNoWay ? own : kNoWay; };
    std::ranges::transform(values_, other.values_, values_.begin(), both);
}

void Matrix::fill_gaps(const Matrix& other) {
    const auto either = [](Value own, Value its) { return own != kNoWay ? own : its; };
    std::ranges::transform(values_, other.values_, values_.begin(), either);
}

/// In tiles, so that both matrices are walked within the cache.
Matrix Matrix::transposed() const {
    constexpr std::size_t kTile = 64;
    Matrix turned{size_};
    for (std::size_t first = 0; first < size_; first += kTile) {
        WorkLimit::spend(size_);
        for (const LocationId to : IdRange<LocationId>{size_}) {
            for (const LocationId from : IdRange<LocationId>{first, std::min(first + kTile, size_)})
                turned.at(to, from) = row(from)[to.value];
        }
    }
    if (turned.values_ == values_) return {};
    return turned;
}

void Matrix::set_centres(const IdVector<CellId, LocationId>& centres, Matrix between) {
    between_centres_ = std::move(between.values_);
    for (const LocationId place : IdRange<LocationId>{size_}) {
        to_centre_.push_back(at(place, centres[cells_->cell_of(place)]));
        from_centre_.push_back(at(centres[cells_->cell_of(place)], place));
    }
}

Matrix::Value Matrix::by_cells(LocationId from, LocationId to) const {
    const CellId first = cells_->cell_of(from);
    const CellId last = cells_->cell_of(to);
    if (cells_->pair_of(first, last) != Cells::kFar) return values_[index_in_cells(from, to)];
    const std::int64_t between = between_centres_[first.value * cells_->count() + last.value];
    return static_cast<Value>(std::min<std::int64_t>(to_centre_[from] + between + from_centre_[to], kNoWay));
}

}  // namespace chemin::fleet

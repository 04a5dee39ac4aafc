#pragma once

#include <cmath>
#include <memory>

#include "planning/fleet/cells.hpp"

namespace chemin::fleet {

/// A value for each way from one place to another. Only a dense one needs memory for all pairs.
class Matrix {
public:
    using Value = std::int32_t;
    static constexpr Value kNoWay = std::numeric_limits<Value>::max();

    /// Turns a straight line's length into a value: it is multiplied, something is added, and the decimals are cut.
    struct Rounding {
        double scale = 1;
        double addend = 0.5;
    };

    Matrix() = default;
    /// Dense, and all zero. `size` counts `kAnywhere`.
    explicit Matrix(std::size_t size) : size_{size}, values_(size * size) {}
    /// Straight lines. No vehicle that uses them may have an open end.
    Matrix(IdVector<LocationId, Point> points, Rounding rounding);
    /// Holds the legs between near cells, all zero. Any other leg leads through the centres of its two cells, which is
    /// a detour: so a plan that keeps its times here also keeps them on the road.
    explicit Matrix(std::shared_ptr<const Cells> cells);

    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    bool is_dense() const { return form_ == Form::dense; }
    bool has_gaps() const;
    /// Whether it has a way that another of the same form lacks.
    bool fills_gap_of(const Matrix& other) const;
    /// Loses the ways that another of the same form lacks.
    void share_gaps(const Matrix& other);
    /// Takes the values that it lacks from another of the same form.
    void fill_gaps(const Matrix& other);

    [[gnu::always_inline]] Value operator()(LocationId from, LocationId to) const {
        if (form_ == Form::dense) return row(from)[to.value];
        return form_ == Form::straight ? straight(from, to) : by_cells(from, to);
    }
    /// Of a leg that the matrix holds.
    Value& at(LocationId from, LocationId to) {
        return values_[is_dense() ? from.value * size_ + to.value : index_in_cells(from, to)];
    }

    // Of a dense one.
    const Value* row(LocationId from) const { return &values_[from.value * size_]; }
    /// Empty if it is symmetric.
    Matrix transposed() const;

    /// Of one with cells, once its legs are set. `between` is dense, with a row for each centre.
    void set_centres(const IdVector<CellId, LocationId>& centres, Matrix between);

private:
    enum class Form : std::uint8_t { dense, straight, cells };

    Value straight(LocationId from, LocationId to) const {
        const double x = points_[from].x - points_[to].x;
        const double y = points_[from].y - points_[to].y;
        return static_cast<Value>(rounding_.scale * std::sqrt(x * x + y * y) + rounding_.addend);
    }

    std::size_t index_in_cells(LocationId from, LocationId to) const {
        const std::size_t pair = cells_->pair_of(cells_->cell_of(from), cells_->cell_of(to));
        return (pair * Cells::kSize + cells_->rank_in_cell(from)) * Cells::kSize + cells_->rank_in_cell(to);
    }
    Value by_cells(LocationId from, LocationId to) const;

    Form form_ = Form::dense;
    std::size_t size_ = 0;
    std::vector<Value> values_;

    IdVector<LocationId, Point> points_;
    Rounding rounding_;

    std::shared_ptr<const Cells> cells_;
    std::vector<Value> between_centres_;
    IdVector<LocationId, Value> to_centre_;
    IdVector<LocationId, Value> from_centre_;
};

}  // namespace chemin::fleet

#pragma once

#include <limits>
#include <span>

#include "graph/ids.hpp"

namespace chemin::fleet {

using LocationId = Id<struct FleetLocationTag>;

/// Where a vehicle without a start begins, and one without an end stops. It lies at no distance from any place.
inline constexpr LocationId kAnywhere{0};

/// A value for each way from one place to another.
class Matrix {
public:
    using Value = std::int32_t;
    static constexpr Value kNoWay = std::numeric_limits<Value>::max();

    Matrix() = default;
    /// All zero. `size` counts `kAnywhere`.
    explicit Matrix(std::size_t size) : size_{size}, values_(size * size) {}

    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }

    const Value* row(LocationId from) const { return &values_[from.value * size_]; }
    Value operator()(LocationId from, LocationId to) const { return row(from)[to.value]; }
    Value& operator()(LocationId from, LocationId to) { return values_[from.value * size_ + to.value]; }

    bool operator==(const Matrix&) const = default;

private:
    std::size_t size_ = 0;
    std::vector<Value> values_;
};

}  // namespace chemin::fleet

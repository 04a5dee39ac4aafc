#pragma once

#include <cmath>

#include "graph/geo.hpp"

namespace chemin {

/// One of the squares of equal size that cover the globe. They lie in rows from east to west, like bricks.
class MapSquare {
public:
    MapSquare(Coordinate place, double metres)
        : MapSquare{static_cast<int>(std::floor(place.lat() * kMetresPerDegree / metres)), place.lon(), metres} {}

    std::uint64_t key() const {
        return std::uint64_t{static_cast<std::uint32_t>(row_)} << 32 | static_cast<std::uint32_t>(column_);
    }

    /// Calls `visit(square, distance)` for those up to so many rows and columns away. The distance is in squares.
    void for_each_near(int reach, auto visit) const {
        const double lon = (column_ + 0.5) / columns_per_degree(row_);
        for (int north = -reach; north <= reach; ++north) {
            MapSquare other{row_ + north, lon, metres_};
            other.column_ -= reach;
            for (int east = -reach; east <= reach; ++east, ++other.column_) visit(other, std::hypot(north, east));
        }
    }

private:
    static constexpr double kMetresPerDegree = 111'195;

    MapSquare(int row, double lon, double metres)
        : metres_{metres}, row_{row}, column_{static_cast<int>(std::floor(lon * columns_per_degree(row)))} {}

    double columns_per_degree(int row) const {
        return kMetresPerDegree / metres_ * std::cos((row + 0.5) * metres_ / kMetresPerDegree * kRadiansPerDegree);
    }

    double metres_;
    int row_;
    int column_;
};

}  // namespace chemin

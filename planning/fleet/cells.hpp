#pragma once

#include <span>

#include "graph/ids.hpp"

namespace chemin::fleet {

/// A place, or one side of it: a stop on a street has one for each direction in which a vehicle may stand there.
using LocationId = Id<struct FleetLocationTag>;
using CellId = Id<struct FleetCellTag>;

/// Where a vehicle without a start begins, and one without an end stops. It lies at no distance from any place.
inline constexpr LocationId kAnywhere{0};

struct Point {
    double x = 0;
    double y = 0;
};

/// Groups of places that lie together. A large problem looks closely only at the legs between cells that are near.
class Cells {
public:
    static constexpr std::size_t kSize = 64;
    /// It holds `kAnywhere` and the first depots, and is near all others.
    static constexpr CellId kOfDepots{0};
    static constexpr std::uint32_t kFar = std::numeric_limits<std::uint32_t>::max();

    Cells(const IdVector<LocationId, Point>& points, std::span<const LocationId> depots);

    std::size_t place_count() const { return slots_.size(); }
    IdRange<CellId> ids() const { return members_.ids(); }
    std::size_t count() const { return members_.size(); }
    std::span<const LocationId> members(CellId cell) const { return members_[cell]; }
    /// With the cell itself.
    std::span<const CellId> near(CellId cell) const { return near_[cell]; }

    CellId cell_of(LocationId place) const { return CellId{slots_[place] / kSize}; }
    std::size_t rank_in_cell(LocationId place) const { return slots_[place] % kSize; }
    /// Numbers the pairs of near cells. `kFar` for the others.
    std::uint32_t pair_of(CellId from, CellId to) const { return pairs_[from.value * count() + to.value]; }
    std::size_t pair_count() const { return pair_count_; }

private:
    void split(const IdVector<LocationId, Point>& points, std::span<LocationId> places);
    void find_near(const IdVector<LocationId, Point>& points);

    IdVector<CellId, std::vector<LocationId>> members_;
    IdVector<CellId, std::vector<CellId>> near_;
    IdVector<LocationId, std::uint32_t> slots_;
    std::vector<std::uint32_t> pairs_;
    std::uint32_t pair_count_ = 0;
};

}  // namespace chemin::fleet

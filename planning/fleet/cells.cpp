#include "planning/fleet/cells.hpp"

#include <algorithm>
#include <cmath>

namespace chemin::fleet {
namespace {

constexpr std::size_t kNearCells = 12;

struct Extent {
    Point min{HUGE_VAL, HUGE_VAL};
    Point max{-HUGE_VAL, -HUGE_VAL};

    Extent(const IdVector<LocationId, Point>& points, std::span<const LocationId> places) {
        for (const LocationId place : places) {
            min = {std::min(min.x, points[place].x), std::min(min.y, points[place].y)};
            max = {std::max(max.x, points[place].x), std::max(max.y, points[place].y)};
        }
    }

    /// Mostly the gap between the two. Of those that touch, the one with the nearer middle comes first.
    double distance_to(const Extent& other) const {
        const double gap = std::hypot(std::max({min.x - other.max.x, other.min.x - max.x, 0.0}),
                                      std::max({min.y - other.max.y, other.min.y - max.y, 0.0}));
        return gap +
               0.05 * std::hypot(min.x + max.x - other.min.x - other.max.x, min.y + max.y - other.min.y - other.max.y);
    }
};

}  // namespace

Cells::Cells(const IdVector<LocationId, Point>& points, std::span<const LocationId> depots) : slots_(points.size()) {
    std::vector<LocationId>& hubs = members_.emplace_back(1, kAnywhere);
    for (const LocationId depot : depots) {
        if (hubs.size() < kSize && std::ranges::count(hubs, depot) == 0) hubs.push_back(depot);
    }
    std::vector<LocationId> others;
    for (const LocationId place : points.ids()) {
        if (std::ranges::count(hubs, place) == 0) others.push_back(place);
    }
    if (!others.empty()) split(points, others);
    for (const CellId cell : ids()) {
        auto slot = static_cast<std::uint32_t>(cell.value * kSize);
        for (const LocationId place : members_[cell]) slots_[place] = slot++;
    }
    find_near(points);
}

/// As a k-d tree does, into cells that are full.
void Cells::split(const IdVector<LocationId, Point>& points, std::span<LocationId> places) {
    if (places.size() <= kSize) return void(members_.emplace_back(places.begin(), places.end()));
    const Extent extent{points, places};
    const auto axis = extent.max.x - extent.min.x > extent.max.y - extent.min.y ? &Point::x : &Point::y;
    std::ranges::sort(places, {}, [&](LocationId place) { return std::pair{points[place].*axis, place}; });
    const std::size_t half = (places.size() + kSize - 1) / kSize / 2 * kSize;
    split(points, places.first(half));
    split(points, places.subspan(half));
}

void Cells::find_near(const IdVector<LocationId, Point>& points) {
    IdVector<CellId, Extent> extents;
    for (const std::vector<LocationId>& places : members_) extents.emplace_back(points, places);
    near_.assign(count(), {kOfDepots});
    for (const CellId cell : IdRange<CellId>{1, count()}) {
        near_[kOfDepots].push_back(cell);
        std::vector<std::pair<double, CellId>> others;
        for (const CellId other : IdRange<CellId>{1, count()})
            others.emplace_back(other == cell ? -1 : extents[cell].distance_to(extents[other]), other);
        std::ranges::sort(others);
        others.resize(std::min(others.size(), kNearCells));
        for (const auto& other : others) near_[cell].push_back(other.second);
    }
    pairs_.assign(count() * count(), kFar);
    for (const CellId from : ids()) {
        for (const CellId to : near_[from]) pairs_[from.value * count() + to.value] = pair_count_++;
    }
}

}  // namespace chemin::fleet

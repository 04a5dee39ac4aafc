#include "routing/isochrone/isochrone.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {
namespace {

constexpr double kCellsAcross = 700;
// In metres.
constexpr double kSmallestCell = 3;
constexpr double kLeastRoadside = 100;
/// The strip of land beside each road grows with the isochrone's extent, or a large one would be full of holes.
constexpr double kRoadsideShare = 0.012;

/// Calls `visit(from, to)` for each segment of the intervals, projected onto `plane`. Ferries are left out.
void for_each_line(const Roads& roads, const Plane& plane, std::span<const EdgeInterval> intervals, auto visit) {
    for (const EdgeInterval& interval : intervals) {
        if (roads.traits(interval.directed).has(Trait::ferry)) continue;
        for_each_segment(roads, {{}, interval.directed, interval.from, interval.to, {}, {}},
                         [&](const Shape& shape, std::size_t i, Length from, Length to) {
                             visit(plane.project(from == shape.offset(i) ? shape.point(i) : shape.point_at(from)),
                                   plane.project(to == shape.offset(i + 1) ? shape.point(i + 1) : shape.point_at(to)));
                         });
    }
}

void draw_all_roads(Raster& raster, const LiveNetwork& network, const Plane& plane, Vector low, Vector high) {
    const Roads& roads = *network.roads;
    Box box{plane.unproject(low), plane.unproject(high)};
    if (box.min.x > box.max.x) std::tie(box.min.x, box.max.x) = std::pair{Box{}.max.x, Box{}.min.x};
    network.stored.segments->for_each_leaf(box, [&](EdgeId edge, std::size_t first) {
        if (roads.traits({edge, Direction::forward}).has(Trait::ferry)) return;
        const Shape shape{roads, edge};
        for (std::size_t i = first; i < std::min<std::size_t>(first + SegmentTree::kSegmentsPerLeaf, shape.size() - 1);
             ++i) {
            const Coordinate start = shape.point(i);
            const Vector from = plane.project(start);
            raster.draw(from, from + plane.between(start, shape.point(i + 1)), Raster::State::outside);
        }
    });
}

}  // namespace

Snap isochrone_centre(Router& router, const Costing& costing, const Waypoint& waypoint, Direction direction) {
    const Method method{costing, Algorithm::bidirectional};
    const auto [nearest, fallback] = router.snapper().candidates(method, {&waypoint, 1}).front();
    const SnapCandidates ends =
        direction == Direction::forward ? SnapCandidates{nearest, fallback} : SnapCandidates{fallback, nearest};
    return router.fallbacks().connects(method, ends, false) ? nearest : fallback;
}

std::vector<Outline> outline_reach(const LiveNetwork& network, Coordinate centre,
                                   std::span<const EdgeInterval> reached) {
    assert(network.roads);
    const Plane plane{centre};
    Vector low;
    Vector high;
    for_each_line(*network.roads, plane, reached, [&](Vector from, Vector to) {
        low = {std::min({low.x, from.x, to.x}), std::min({low.y, from.y, to.y})};
        high = {std::max({high.x, from.x, to.x}), std::max({high.y, from.y, to.y})};
    });
    const double extent = std::max(high.x - low.x, high.y - low.y);
    const double roadside = std::max(kLeastRoadside, extent * kRoadsideShare);
    const Vector margin{2 * roadside, 2 * roadside};

    Raster raster{low - margin, high + margin, std::max(kSmallestCell, extent / kCellsAcross)};
    draw_all_roads(raster, network, plane, low - margin, high + margin);
    raster.draw({}, {}, Raster::State::inside);
    for_each_line(*network.roads, plane, reached,
                  [&](Vector from, Vector to) { raster.draw(from, to, Raster::State::inside); });
    raster.spread(roadside);

    std::vector<Outline> outlines = raster.outlines();
    for (Outline& outline : outlines) {
        for (std::vector<Vector>& ring : outline) {
            for (Vector& point : ring) point = plane.in_degrees(point);
        }
    }
    return outlines;
}

}  // namespace chemin

#include "routing/isochrone/isochrone.hpp"

#include <algorithm>
#include <cassert>

#include "routing/search/reachability.hpp"

namespace chemin {
namespace {

/// In metres, for a reach of this diameter on a raster of this area. There are only four sizes to each doubling, so
/// that limits which are close share their cells.
double cell_size_for(double diameter, double area) {
    constexpr double kMostCellsAcross = 1700;
    constexpr double kMostCells = 16e6;
    const double least =
        std::max({2.0, std::sqrt(diameter) / 15, diameter / kMostCellsAcross, std::sqrt(area / kMostCells)});
    return std::exp2(std::ceil(4 * std::log2(least)) / 4);
}

/// The strip of land beside each road, in metres. It grows with the isochrone, or a large one would be full of holes.
double roadside_for(double diameter) { return std::max(100.0, diameter * 0.01); }
/// The side of the smallest hole without roads. What is smaller is a block of houses.
double least_blank_for(double diameter) { return std::max(90.0, diameter * 0.008); }
/// The side of the smallest hole round roads that are reached too late.
double least_pocket_for(double diameter) { return std::min(diameter * 0.03, 32 + diameter * 0.004); }

}  // namespace

Snap isochrone_centre(Router& router, const Costing& costing, const Waypoint& waypoint, Direction direction) {
    const Method method{costing, Algorithm::bidirectional};
    const auto [nearest, fallback] = router.snapper().candidates(method, {&waypoint, 1}).front();
    if (costing.varies()) {
        const auto is_open = [&, time = costing.anchor(nearest.edge)](Position at) {
            return is_open_at(costing.roads(), *costing.clock(), at.vertex, time);
        };
        if (std::ranges::none_of((direction == Direction::forward ? departures : arrivals)(costing.roads(), nearest),
                                 is_open))
            return fallback;
    }
    const SnapCandidates ends =
        direction == Direction::forward ? SnapCandidates{nearest, fallback} : SnapCandidates{fallback, nearest};
    return router.fallbacks().connects(method, ends, false) ? nearest : fallback;
}

ReachOutliner::ReachOutliner(const Costing& costing, std::span<const Snap> centres, Direction direction,
                             std::size_t limit_count)
    : costing_{costing}, centres_{centres}, plane_{centres.front().location}, limit_count_{limit_count} {
    std::vector<VertexId> starts;
    for (const Snap& centre : centres) {
        last_rank_ = std::max(last_rank_, costing.roads().edges[centre.edge].component);
        for (const Position at : (direction == Direction::forward ? departures : arrivals)(costing.roads(), centre))
            starts.push_back(at.vertex);
    }
    is_joined_ = reachable_components(costing.components(), starts, direction);
}

// Ferries are left out. Each centre is a line of no length.
std::vector<ReachOutliner::Line> ReachOutliner::lines_of(std::span<const EdgeInterval> reached) const {
    const Roads& roads = costing_.roads();
    std::vector<Line> lines;
    for (const Snap& centre : centres_)
        lines.push_back({plane_.project(centre.location), plane_.project(centre.location)});
    for (const EdgeInterval& interval : reached) {
        if (roads.traits(interval.directed).has(Trait::ferry)) continue;
        for_each_segment(
            roads, {{}, interval.directed, interval.from, interval.to, {}, {}},
            [&](const Shape& shape, std::size_t i, Length from, Length to) {
                lines.push_back({plane_.project(from == shape.offset(i) ? shape.point(i) : shape.point_at(from)),
                                 plane_.project(to == shape.offset(i + 1) ? shape.point(i + 1) : shape.point_at(to))});
            });
    }
    return lines;
}

double ReachOutliner::diameter_of(std::span<const Line> lines) const {
    constexpr std::size_t kSamples = 1000;
    double farthest = 0;
    for (std::size_t i = 0; i < lines.size(); i += 1 + lines.size() / kSamples) {
        double nearest = std::numeric_limits<double>::infinity();
        for (const Line& centre : lines.first(centres_.size()))
            nearest = std::min(nearest, dot(lines[i].to - centre.to, lines[i].to - centre.to));
        farthest = std::max(farthest, nearest);
    }
    return 1.5 * std::sqrt(farthest);
}

// A carriageway that crosses the map's edge is in no large component, and yet a table has routes on it in one
// direction.
bool ReachOutliner::is_cut_off(EdgeId edge) const {
    const Roads& roads = costing_.roads();
    if (roads.edges[edge].component <= last_rank_) return false;
    for (const Direction direction : kDirections) {
        for (const VertexId vertex : roads.vertices(DirectedEdge{edge, direction})) {
            if (is_joined_[costing_.components().of[vertex]]) return false;
        }
    }
    return true;
}

// A place on a road that the request may not use, or that is cut off from the rest, counts as one on the nearest other
// road, as in a table. So such roads mark no land as unreached.
void ReachOutliner::draw_other_roads(Raster& raster, Vector low, Vector high) const {
    const Roads& roads = costing_.roads();
    Box box{plane_.unproject(low), plane_.unproject(high)};
    if (box.min.x > box.max.x) std::tie(box.min.x, box.max.x) = std::pair{Box{}.max.x, Box{}.min.x};
    costing_.network().stored.segments->for_each_leaf(box, [&](EdgeId edge, std::size_t first) {
        const DirectedEdge road{edge, Direction::forward};
        if (roads.traits(road).has(Trait::ferry) || is_cut_off(edge) ||
            !(costing_.allows(road) || costing_.allows(road.reversed())))
            return;
        const Shape shape{roads, edge};
        for (std::size_t i = first; i < std::min<std::size_t>(first + SegmentTree::kSegmentsPerLeaf, shape.size() - 1);
             ++i) {
            const Coordinate start = shape.point(i);
            const Vector from = plane_.project(start);
            raster.draw(from, from + plane_.between(start, shape.point(i + 1)), Raster::State::outside);
        }
    });
}

// Centres that lie far apart each get a raster of their own, so that the land between them costs no detail.
void ReachOutliner::add_rasters(std::span<Line> lines, std::vector<Raster>& rasters) const {
    const double roadside = roadside_for(diameter_);
    for (const auto axis : {&Vector::x, &Vector::y}) {
        if (centres_.size() == 1) break;
        const auto start_of = [axis](const Line& line) { return std::min(line.from.*axis, line.to.*axis); };
        std::ranges::sort(lines, {}, start_of);
        std::size_t first = 0;
        double end = start_of(lines.front());
        for (std::size_t i = 0; i < lines.size(); ++i) {
            if (start_of(lines[i]) > end + 6 * roadside)
                add_rasters(lines.first(i).subspan(std::exchange(first, i)), rasters);
            end = std::max({end, lines[i].from.*axis, lines[i].to.*axis});
        }
        if (first > 0) return add_rasters(lines.subspan(first), rasters);
    }

    Vector low = lines.front().from;
    Vector high = low;
    for (const auto& [from, to] : lines) {
        low = {std::min({low.x, from.x, to.x}), std::min({low.y, from.y, to.y})};
        high = {std::max({high.x, from.x, to.x}), std::max({high.y, from.y, to.y})};
    }
    const Vector margin{2 * roadside, 2 * roadside};
    low = low - margin;
    high = high + margin;
    Raster& raster = rasters.emplace_back(low, high, cell_size_for(diameter_, (high.x - low.x) * (high.y - low.y)));
    draw_other_roads(raster, low, high);
    for (const auto& [from, to] : lines) raster.draw(from, to, Raster::State::inside);
    raster.spread(roadside);
    for (const Raster& smaller : rasters_) raster.cover(smaller);
    raster.fill_holes_below(least_pocket_for(diameter_), least_blank_for(diameter_));
}

std::vector<Outline> ReachOutliner::outline(std::span<const EdgeInterval> reached) {
    assert(limits_done_ < limit_count_);
    std::vector<Line> lines = lines_of(reached);
    diameter_ = std::max(diameter_, diameter_of(lines));
    std::vector<Raster> rasters;
    add_rasters(lines, rasters);
    rasters_ = std::move(rasters);

    // Where two limits have the same cells, the higher one's outline runs a little farther out, so that they still nest
    // once their points are rounded.
    const double share = 0.5 + 0.4 * static_cast<double>(limits_done_++) / static_cast<double>(limit_count_);
    std::vector<Outline> outlines;
    for (const Raster& raster : rasters_) std::ranges::move(raster.outlines(share), std::back_inserter(outlines));
    for (Outline& outline : outlines) {
        for (std::vector<Vector>& ring : outline) {
            for (Vector& point : ring) point = plane_.in_degrees(point);
        }
    }
    return outlines;
}

}  // namespace chemin

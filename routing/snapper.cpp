#include "routing/snapper.hpp"

#include <fmt/core.h>

#include "routing/refusal.hpp"

namespace chemin {
namespace {

/// Six decimals, as URLs usually have, miss a node by less than this many metres.
constexpr double kOnNode = 0.1;

double squared(double metres) { return metres * metres; }

/// A segment in the plane round the waypoint.
struct Segment {
    EdgeId edge;
    std::size_t index;
    Vector from;
    Vector to;
};

bool suits(const Roads& roads, const Waypoint& waypoint, const Segment& segment, Direction direction) {
    const bool forward = direction == Direction::forward;
    if (waypoint.heading) {
        const std::span<const Coordinate> points = roads.points[segment.edge];
        const Bearing along = bearing(points[segment.index], points[segment.index + 1]);
        if (std::abs(turn_angle(waypoint.heading->bearing, forward ? along : opposite(along))) >
            waypoint.heading->tolerance)
            return false;
    }
    if (waypoint.approach == Approach::unrestricted) return true;
    const Vector along = segment.to - segment.from;
    const double leftward = cross(segment.from, along);
    const bool is_one_way = !roads.is_open({segment.edge, opposite(direction)});
    if (is_one_way || squared(leftward) < squared(kOnNode) * dot(along, along)) return true;
    const bool is_at_curb = ((leftward > 0) == forward) == roads.vehicle.drives_on_left;
    return is_at_curb == (waypoint.approach == Approach::curb);
}

std::optional<Spot> spot_on(const Costing& costing, const Waypoint& waypoint, const Segment& segment, double fraction) {
    const Roads& roads = costing.roads();
    const Course course{segment.edge, Direction::forward};
    if (roads.traits(course).has(Trait::ferry) && !waypoint.snaps_to_any) return std::nullopt;

    Spot spot;
    spot.asked = waypoint.location;
    spot.edge = segment.edge;
    spot.segment = static_cast<std::uint32_t>(segment.index);
    for (const Direction direction : kDirections) {
        spot.usable[direction] =
            costing.allows({segment.edge, direction}) && suits(roads, waypoint, segment, direction);
    }
    const Shape shape{roads, course};
    const Length length = shape.offset(segment.index + 1) - shape.offset(segment.index);
    if (std::min(fraction, 1 - fraction) * length.units() < kOnNode) fraction = std::round(fraction);
    spot.offset = shape.offset(segment.index) + Length::nearest(fraction * length.units());
    spot.location = interpolate(shape.point(segment.index), shape.point(segment.index + 1), fraction);
    if (!(spot.usable.forward || spot.usable.backward) || !costing.allows(spot.location)) return std::nullopt;

    if (!waypoint.heading && waypoint.approach == Approach::unrestricted) {
        if (spot.offset == Length{}) spot.junction = roads.start(course);
        if (spot.offset == roads.length(course)) spot.junction = roads.end(course);
    }
    return spot;
}

}  // namespace

void Snapper::scan(const Costing& costing, const Waypoint& waypoint, auto matters, auto found) {
    const SegmentTree& tree = *costing.network().segments;
    const Plane plane{waypoint.location};
    const double radius = squared(waypoint.radius + kOnNode);
    const auto scan_leaf = [&](const SegmentTree::Node& leaf) {
        const EdgeId edge{leaf.last};
        const std::span<const Coordinate> points = costing.roads().points[edge];
        const std::size_t end = std::min<std::size_t>(leaf.first + SegmentTree::kSegmentsPerLeaf, points.size() - 1);
        for (std::size_t i = leaf.first; i < end; ++i) {
            const Vector from = plane.project(points[i]);
            const Vector along = plane.between(points[i], points[i + 1]);
            const double fraction = closest_fraction(from, from + along);
            const Vector closest = from + along * fraction;
            const double distance = dot(closest, closest);
            if (distance > radius || !matters(distance, leaf.component)) continue;
            if (std::optional<Spot> spot = spot_on(costing, waypoint, {edge, i, from, from + along}, fraction)) {
                spot->metres_away = std::sqrt(distance);
                found(*spot);
            }
        }
    };

    queue_.clear();
    queue_.push({0, tree.root()});
    while (!queue_.empty() && matters(queue_.top().key, 0)) {
        Effort::spend();
        const std::uint32_t index = queue_.pop().node;
        const SegmentTree::Node& node = tree.nodes[index];
        if (index < tree.leaf_count) {
            scan_leaf(node);
            continue;
        }
        for (std::uint32_t child = node.first; child < node.last; ++child) {
            const double distance = plane.squared_distance(tree.nodes[child].box);
            if (distance <= radius && matters(distance, tree.nodes[child].component))
                queue_.push({static_cast<float>(distance), child});
        }
    }
}

std::optional<Spot> Snapper::nearest(const Costing& costing, const Waypoint& waypoint) {
    std::optional<Spot> best;
    scan(
        costing, waypoint,
        [&](double distance, std::uint32_t) { return !best || distance < squared(best->metres_away); },
        [&](const Spot& spot) { best = spot; });
    return best;
}

Spot Snapper::require_nearest(const Costing& costing, const Waypoint& waypoint, std::size_t number) {
    std::optional<Spot> spot = nearest(costing, waypoint);
    if (!spot) refuse(costing, waypoint, number);
    // Only roads are tested against polygons to avoid, and only roads have a heading and a curb.
    if (costing.roads().squares && !costing.avoids_areas() && !waypoint.heading &&
        waypoint.approach == Approach::unrestricted) {
        step_into_square(costing.roads(), *spot, [&](Course course) { return costing.allows(course); });
    }
    return *spot;
}

void Snapper::refuse(const Costing& costing, const Waypoint& waypoint, std::size_t number) {
    // Clients parse this message, so it grows only for the mistake that it would leave a riddle.
    std::string message = fmt::format("Could not find a matching segment for coordinate {}", number);
    const Coordinate swapped{waypoint.location.y, waypoint.location.x};
    if (std::abs(swapped.lat()) <= 90 && !nearest(costing, {waypoint.location}) && nearest(costing, {swapped})) {
        message += ": it lies far outside the map, but would lie inside if swapped; the order is longitude,latitude";
    }
    throw Refusal{Code::no_segment, message};
}

Spot Snapper::fallback(const Costing& costing, const Waypoint& waypoint, const Spot& first) {
    const auto key = [&](const Spot& spot) {
        return std::pair{costing.roads().edges[spot.edge].component, squared(spot.metres_away)};
    };
    Spot best = first;
    if (key(first).first == 0 || waypoint.snaps_to_any) return best;
    Waypoint wider = waypoint;
    wider.radius = std::min(waypoint.radius, first.metres_away + kFallbackReach);
    scan(
        costing, wider,
        [&](double distance, std::uint32_t component) {
            return std::pair{component, distance} < key(best);
        },
        [&](const Spot& spot) { best = spot; });
    return best;
}

std::vector<Spot> Snapper::nearby(const Costing& costing, const Waypoint& waypoint, std::size_t count, OnePer unit) {
    std::vector<Spot> spots;
    const auto matters = [&](double distance, std::uint32_t) {
        return spots.size() < count || distance < squared(spots.back().metres_away);
    };
    scan(costing, waypoint, matters, [&](const Spot& spot) {
        const auto rival = unit == OnePer::edge ? std::ranges::find(spots, spot.edge, &Spot::edge) : spots.end();
        if (rival != spots.end() && rival->metres_away <= spot.metres_away) return;
        if (rival != spots.end()) spots.erase(rival);
        spots.insert(std::ranges::upper_bound(spots, spot.metres_away, {}, &Spot::metres_away), spot);
        if (spots.size() > count) spots.pop_back();
    });
    return spots;
}

std::vector<Choices> Snapper::choices(const Costing& costing, std::span<const Waypoint> waypoints) {
    std::vector<Choices> all;
    all.reserve(waypoints.size());
    for (const Waypoint& waypoint : waypoints) {
        const Spot first = require_nearest(costing, waypoint, all.size());
        all.push_back({first, fallback(costing, waypoint, first)});
    }
    return all;
}

}  // namespace chemin

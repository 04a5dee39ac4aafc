#include "routing/snapping/snapper.hpp"

#include <bit>
#include <cassert>
#include <utility>

#include <fmt/core.h>

#include "routing/snapping/cut_off.hpp"
#include "support/refusal.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

/// In metres: a snap this close to a node is on it. Rounding to six decimals, as URLs usually do, moves a point by
/// less.
constexpr double kOnNode = 0.1;

double squared(double metres) { return metres * metres; }

/// A segment in the plane round the waypoint.
struct Segment {
    EdgeId edge;
    std::size_t index;
    Vector from;
    Vector to;
};

bool fits_heading_and_approach(const Roads& roads, const Waypoint& waypoint, const Segment& segment,
                               Direction direction) {
    const bool forward = direction == Direction::forward;
    if (waypoint.heading) {
        const Shape shape{roads, segment.edge};
        const Bearing along = bearing(shape.point(segment.index), shape.point(segment.index + 1));
        if (std::abs(turn_angle(waypoint.heading->bearing, forward ? along : opposite(along))) >
            waypoint.heading->tolerance)
            return false;
    }
    if (waypoint.approach == Approach::unrestricted) return true;
    const Vector along = segment.to - segment.from;
    const double leftward = cross(segment.from, along);
    const bool is_one_way = !roads.is_open({segment.edge, opposite(direction)});
    if (is_one_way || squared(leftward) < squared(kOnNode) * dot(along, along)) return true;
    const bool is_at_curb = ((leftward > 0) == forward) == roads.drives_on_left({segment.edge, direction});
    return is_at_curb == (waypoint.approach == Approach::curb);
}

std::optional<Snap> snap_onto(const Costing& costing, const Waypoint& waypoint, const Segment& segment,
                              double fraction) {
    const Roads& roads = costing.roads();
    const DirectedEdge directed{segment.edge, Direction::forward};
    if (roads.traits(directed).has(Trait::ferry) && !waypoint.snaps_to_any) return std::nullopt;

    Snap snap;
    snap.input_location = waypoint.location;
    snap.edge = segment.edge;
    snap.segment = static_cast<std::uint32_t>(segment.index);
    for (const Direction direction : kDirections) {
        snap.usable[direction] =
            costing.allows({segment.edge, direction}) && fits_heading_and_approach(roads, waypoint, segment, direction);
    }
    const Shape shape{roads, directed};
    const Length length = shape.offset(segment.index + 1) - shape.offset(segment.index);
    if (std::min(fraction, 1 - fraction) * length.units() < kOnNode) fraction = std::round(fraction);
    snap.offset = shape.offset(segment.index) + Length::nearest(fraction * length.units());
    snap.location = interpolate(shape.point(segment.index), shape.point(segment.index + 1), fraction);
    if (!(snap.usable.forward || snap.usable.backward) || !costing.allows(snap.location)) return std::nullopt;

    if (!waypoint.heading && waypoint.approach == Approach::unrestricted) {
        if (snap.offset == Length{}) snap.junction = roads.start(directed);
        if (snap.offset == roads.length(directed)) snap.junction = roads.end(directed);
    }
    return snap;
}

}  // namespace

void Snapper::scan(const Costing& costing, const Waypoint& waypoint, auto matters, auto found) {
    assert(costing.network().stored.segments);
    const SegmentTree& tree = *costing.network().stored.segments;
    const Plane plane{waypoint.location};
    const double radius = squared(waypoint.radius + kOnNode);
    const auto scan_leaf = [&](const SegmentTree::Node& leaf) {
        const EdgeId edge{leaf.last};
        costing.roads().prefetch({edge, Direction::forward});
        const Shape shape{costing.roads(), edge};
        const std::size_t end = std::min<std::size_t>(leaf.first + SegmentTree::kSegmentsPerLeaf, shape.size() - 1);
        Coordinate next = shape.point(leaf.first);
        for (std::size_t i = leaf.first; i < end; ++i) {
            const Coordinate start = std::exchange(next, shape.point(i + 1));
            const Vector from = plane.project(start);
            const Vector along = plane.between(start, next);
            const double fraction = closest_fraction(from, from + along);
            const Vector closest = from + along * fraction;
            const double distance = dot(closest, closest);
            if (distance > radius || !matters(distance, leaf.component)) continue;
            if (std::optional<Snap> snap = snap_onto(costing, waypoint, {edge, i, from, from + along}, fraction)) {
                snap->metres_away = std::sqrt(distance);
                found(*snap);
            }
        }
    };

    queue_.restart(tree.root());
    // A key is rounded, so it may lie a little beyond the radius when its box does not.
    while (!queue_.empty() && queue_.least_distance() <= radius * 1.001 && matters(queue_.least_distance(), 0)) {
        WorkLimit::spend();
        const double distance = queue_.least_distance();
        const std::uint32_t index = queue_.pop();
        const SegmentTree::Node node = tree.nodes[index];
        if (!matters(distance, node.component) || costing.avoids_all_of(node.box)) continue;
        if (index < tree.leaf_count) {
            scan_leaf(node);
            continue;
        }
        tree.nodes.prefetch(node.last - 1);
        queue_.add([&](std::uint32_t i) {
            const std::uint32_t child = node.first + i;
            if (child >= node.last) return BoxQueue::kNone;
            const SegmentTree::Node below = tree.nodes[child];
            if (child >= tree.leaf_count) tree.nodes.prefetch_frame(below.first);
            return BoxQueue::key(plane.squared_distance(below.box), child);
        });
    }
}

std::optional<Snap> Snapper::nearest(const Costing& costing, const Waypoint& waypoint) {
    std::optional<Snap> best;
    scan(
        costing, waypoint,
        [&](double distance, std::uint32_t) { return !best || distance < squared(best->metres_away); },
        [&](const Snap& snap) { best = snap; });
    return best;
}

Snap Snapper::require_nearest(const Costing& costing, const Waypoint& waypoint, std::size_t number) {
    std::optional<Snap> snap = nearest(costing, waypoint);
    if (!snap) refuse(costing, waypoint, number);
    // Only roads are tested against polygons to avoid, and only roads have a heading and a curb.
    if (costing.roads().squares && !costing.avoids_areas() && !waypoint.heading &&
        waypoint.approach == Approach::unrestricted) {
        step_into_square(costing.roads(), *snap, [&](DirectedEdge directed) { return costing.allows(directed); });
    }
    return *snap;
}

void Snapper::refuse(const Costing& costing, const Waypoint& waypoint, std::size_t number) {
    // Clients parse this message, so it gets a hint only for causes that are hard to spot without one.
    std::string message = fmt::format("Could not find a matching segment for coordinate {}", number);
    const Coordinate swapped{waypoint.location.y, waypoint.location.x};
    if (costing.closes_roads() && nearest({costing.network(), Weighting{}}, waypoint)) {
        message += fmt::format(": with {}, no road near it may be used", closing_options(costing));
    } else if (std::abs(swapped.lat()) <= 90 && !nearest(costing, {waypoint.location}) && nearest(costing, {swapped})) {
        message += ": it lies far outside the map, but would lie inside if swapped; the order is longitude,latitude";
    }
    throw Refusal{Code::no_segment, message};
}

Snap Snapper::fallback(const Costing& costing, const Waypoint& waypoint, const Snap& first, Pockets& pockets) {
    if (waypoint.snaps_to_any) return first;
    // A snap is better the less cramped it is, then the larger its component, and then the nearer. Only a doubling of
    // its room counts, since the snaps of one pocket differ by a few vertices.
    using Key = std::tuple<std::size_t, std::uint32_t, double>;
    const auto key_of = [&](const Snap& snap) -> Key {
        return {std::bit_width(Pockets::kOpen) - std::bit_width(pockets.room_at(snap)),
                costing.roads().edges[snap.edge].component, squared(snap.metres_away)};
    };
    Snap best = first;
    Key best_key = key_of(first);
    if (std::get<0>(best_key) == 0 && std::get<1>(best_key) == 0) return best;
    Waypoint wider = waypoint;
    wider.radius = std::min(waypoint.radius, first.metres_away + kFallbackReach);
    scan(
        costing, wider,
        [&](double distance, std::uint32_t component) {
            return Key{0, component, distance} < best_key;
        },
        [&](const Snap& snap) {
            if (pockets.is_in_last_pocket(snap)) return;
            const Key key = key_of(snap);
            if (key < best_key) std::tie(best, best_key) = std::pair{snap, key};
        });
    return best;
}

std::vector<Snap> Snapper::nearby(const Costing& costing, const Waypoint& waypoint, std::size_t count, OnePer unit) {
    assert(count > 0);
    std::vector<Snap> snaps;
    const auto matters = [&](double distance, std::uint32_t) {
        return snaps.size() < count || distance < squared(snaps.back().metres_away);
    };
    scan(costing, waypoint, matters, [&](const Snap& snap) {
        const auto rival = unit == OnePer::edge ? std::ranges::find(snaps, snap.edge, &Snap::edge) : snaps.end();
        if (rival != snaps.end() && rival->metres_away <= snap.metres_away) return;
        if (rival != snaps.end()) snaps.erase(rival);
        snaps.insert(std::ranges::upper_bound(snaps, snap.metres_away, {}, &Snap::metres_away), snap);
        if (snaps.size() > count) snaps.pop_back();
    });
    return snaps;
}

std::vector<SnapCandidates> Snapper::candidates(const Method& method, std::span<const Waypoint> waypoints) {
    const Costing& costing = method.costing;
    if (costing.varies()) return candidates_in_time(costing, waypoints);
    std::vector<SnapCandidates> all;
    all.reserve(waypoints.size());
    Pockets pockets{method, waypoints.size()};
    for (const Waypoint& waypoint : waypoints) {
        const Snap first = require_nearest(costing, waypoint, all.size());
        all.push_back({first, fallback(costing, waypoint, first, pockets)});
    }
    return all;
}

std::vector<SnapCandidates> Snapper::candidates_in_time(const Costing& costing, std::span<const Waypoint> waypoints) {
    const Costing always = costing.without_clock();
    const Method method{always};
    Pockets pockets{method, waypoints.size()};
    std::vector<SnapCandidates> all;
    all.reserve(waypoints.size());
    for (const Waypoint& waypoint : waypoints) {
        const Snap first = require_nearest(costing, waypoint, all.size());
        const auto is_always_open = [&](Direction direction) {
            return !first.usable[direction] || always.allows({first.edge, direction});
        };
        const std::optional<Snap> open = waypoint.snaps_to_any || std::ranges::all_of(kDirections, is_always_open)
                                             ? first
                                             : nearest(always, waypoint);
        all.push_back({first, open ? fallback(always, waypoint, *open, pockets) : first});
    }
    return all;
}

}  // namespace chemin

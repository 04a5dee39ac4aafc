#include "routing/snapping/square_walk.hpp"

#include <algorithm>
#include <cassert>

#include "graph/algorithms/funnel_search.hpp"
#include "routing/snapping/waypoint.hpp"

namespace chemin {
namespace {

/// In metres: a waypoint this close to a way or an outline is on it.
constexpr double kOnLine = 0.25;

Mesh mesh_of(const Squares& squares, SquareId square) { return {squares.corners[square], squares.triangles[square]}; }

SquareWalk make_walk(const Roads& roads, SquareId square, Coordinate start, std::span<const CornerId> bends,
                     Coordinate end) {
    SquareWalk walk{{start}, {}, roads.squares->all[square].rim, {}};
    for (const CornerId bend : bends) walk.line.push_back(roads.squares->corners[square][bend.value].place);
    walk.line.push_back(end);
    walk.line.erase(std::unique(walk.line.begin(), walk.line.end()), walk.line.end());
    double metres = 0;
    for (std::size_t i = 1; i < walk.line.size(); ++i) metres += metres_between(walk.line[i - 1], walk.line[i]);
    walk.used = roads.quantities({walk.rim, Direction::forward}).share(Length::nearest(metres));
    return walk;
}

/// The allowed square that contains `place` or nearly touches it, or none.
SquareId square_at(const Squares& squares, Coordinate place, const std::function<bool(DirectedEdge)>& allows) {
    constexpr std::int32_t kMargin = 100;
    const Box near{{place.x - kMargin, place.y - kMargin}, {place.x + kMargin, place.y + kMargin}};
    const auto south = [](const Squares::Square& square) { return std::int64_t{square.box.min.y}; };
    for (const auto* square =
             std::ranges::lower_bound(squares.all, std::int64_t{near.min.y} - squares.tallest, {}, south);
         square != squares.all.end() && south(*square) <= near.max.y; ++square) {
        if (!square->box.touches(near) || !allows({square->rim, Direction::forward})) continue;
        const SquareId id{square - squares.all.begin()};
        const Mesh mesh = mesh_of(squares, id);
        const Vector gap = mesh.nearest(mesh.plane.project(place)) - mesh.plane.project(place);
        if (dot(gap, gap) < kOnLine * kOnLine) return id;
    }
    return {};
}

/// The walks from a snap to the junctions that it reaches without a road or, backward, from them. A snap on a junction
/// has one walk, of no length.
std::vector<SquareWalk> walks_of(const Snap& snap, Direction direction) {
    if (snap.square_access) return snap.square_access->walks[direction];
    return snap.junction.valid() ? std::vector<SquareWalk>{{{snap.location}, {}, snap.edge, snap.junction}}
                                 : std::vector<SquareWalk>{};
}

}  // namespace

void step_into_square(const Roads& roads, Snap& snap, const std::function<bool(DirectedEdge)>& allows) {
    assert(roads.squares);
    const bool is_near_square = roads.traits({snap.edge, Direction::forward}).has(Trait::square);
    if (snap.metres_away < kOnLine && (snap.junction.valid() || !is_near_square)) return;
    const Squares& squares = *roads.squares;
    SquareId square = square_at(squares, snap.input_location, allows);
    const Coordinate place = square.valid() ? snap.input_location : snap.location;
    if (!square.valid() && is_near_square && !snap.junction.valid()) square = square_at(squares, place, allows);
    if (!square.valid()) return;

    const Mesh mesh = mesh_of(squares, square);
    const FunnelSearch paths{mesh, mesh.nearest(mesh.plane.project(place))};
    SquareAccess square_access{square, {}};
    for (const CornerId id : mesh.points.ids()) {
        const Corner& corner = squares.corners[square][id.value];
        if (!corner.junction.valid() || std::isinf(paths.metres_to(id))) continue;
        SquareWalk& away =
            square_access.walks.forward.emplace_back(make_walk(roads, square, place, paths.path_to(id), corner.place));
        away.junction = corner.junction;
        std::ranges::reverse(square_access.walks.backward.emplace_back(away).line);
    }
    if (square_access.walks.forward.empty()) return;
    snap = {.edge = squares.all[square].rim,
            .location = place,
            .input_location = snap.input_location,
            .metres_away = metres_between(place, snap.input_location),
            .usable{true, true},
            .square_access = std::make_shared<const SquareAccess>(std::move(square_access))};
}

std::optional<SquareWalk> walk_between(const Roads& roads, const Snap& from, const Snap& to) {
    if (!from.square_access && !to.square_access) return std::nullopt;
    if (from.square_access && to.square_access && from.square_access->square == to.square_access->square) {
        const Mesh mesh = mesh_of(*roads.squares, from.square_access->square);
        const FunnelSearch paths{mesh, mesh.nearest(mesh.plane.project(from.location)),
                                 mesh.nearest(mesh.plane.project(to.location))};
        if (!std::isinf(paths.metres_to_goal()))
            return make_walk(roads, from.square_access->square, from.location, paths.path_to_goal(), to.location);
    }
    std::optional<SquareWalk> best;
    const std::vector<SquareWalk> last_parts = walks_of(to, Direction::backward);
    for (const SquareWalk& first : walks_of(from, Direction::forward)) {
        const auto last = std::ranges::find(last_parts, first.junction, &SquareWalk::junction);
        if (last == last_parts.end() || (best && best->used.length <= first.used.length + last->used.length)) continue;
        best = {first.line, first.used + last->used, from.square_access ? first.rim : last->rim, {}};
        best->line.insert(best->line.end(), last->line.begin() + 1, last->line.end());
    }
    return best;
}

}  // namespace chemin

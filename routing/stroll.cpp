#include "routing/stroll.hpp"

#include <algorithm>

#include "graph/taut_paths.hpp"
#include "routing/waypoint.hpp"

namespace chemin {
namespace {

/// In metres: a waypoint this close to a way or an outline is on it.
constexpr double kOnLine = 0.25;

Mesh mesh_of(const Squares& squares, SquareId square) { return {squares.corners[square], squares.triangles[square]}; }

Stroll make_stroll(const Roads& roads, SquareId square, Coordinate start, std::span<const CornerId> bends,
                   Coordinate end) {
    Stroll stroll{{start}, {}, {}};
    for (const CornerId bend : bends) stroll.line.push_back(roads.squares->corners[square][bend.value].place);
    stroll.line.push_back(end);
    stroll.line.erase(std::unique(stroll.line.begin(), stroll.line.end()), stroll.line.end());
    double metres = 0;
    for (std::size_t i = 1; i < stroll.line.size(); ++i) metres += metres_between(stroll.line[i - 1], stroll.line[i]);
    stroll.used = roads.quantities({roads.squares->all[square].rim, Direction::forward}).share(Length::nearest(metres));
    return stroll;
}

/// None if there is no square there.
SquareId square_at(const Squares& squares, Coordinate place, const std::function<bool(Course)>& allows) {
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

/// Those to or from the junctions that a spot touches without a road.
std::vector<Stroll> strolls_of(const Spot& spot, Direction direction) {
    if (spot.standpoint) return spot.standpoint->strolls[direction];
    return spot.junction.valid() ? std::vector<Stroll>{{{spot.location}, {}, spot.junction}} : std::vector<Stroll>{};
}

}  // namespace

void step_into_square(const Roads& roads, Spot& spot, const std::function<bool(Course)>& allows) {
    const bool is_near_square = roads.traits({spot.edge, Direction::forward}).has(Trait::square);
    if (spot.metres_away < kOnLine && (spot.junction.valid() || !is_near_square)) return;
    const Squares& squares = *roads.squares;
    SquareId square = square_at(squares, spot.asked, allows);
    const Coordinate place = square.valid() ? spot.asked : spot.location;
    if (!square.valid() && is_near_square && !spot.junction.valid()) square = square_at(squares, place, allows);
    if (!square.valid()) return;

    const Mesh mesh = mesh_of(squares, square);
    const TautPaths paths{mesh, mesh.nearest(mesh.plane.project(place))};
    Standpoint standpoint{square, {}};
    for (const CornerId id : mesh.points.ids()) {
        const Corner& corner = squares.corners[square][id.value];
        if (!corner.junction.valid() || std::isinf(paths.metres_to(id))) continue;
        Stroll& away =
            standpoint.strolls.forward.emplace_back(make_stroll(roads, square, place, paths.path_to(id), corner.place));
        away.junction = corner.junction;
        std::ranges::reverse(standpoint.strolls.backward.emplace_back(away).line);
    }
    if (standpoint.strolls.forward.empty()) return;
    spot = {.edge = squares.all[square].rim,
            .location = place,
            .asked = spot.asked,
            .metres_away = metres_between(place, spot.asked),
            .usable{true, true},
            .standpoint = std::make_shared<const Standpoint>(std::move(standpoint))};
}

std::optional<Stroll> stroll_between(const Roads& roads, const Spot& from, const Spot& to) {
    if (!from.standpoint && !to.standpoint) return std::nullopt;
    if (from.standpoint && to.standpoint && from.standpoint->square == to.standpoint->square) {
        const Mesh mesh = mesh_of(*roads.squares, from.standpoint->square);
        const TautPaths paths{mesh, mesh.nearest(mesh.plane.project(from.location)),
                              mesh.nearest(mesh.plane.project(to.location))};
        if (!std::isinf(paths.metres_to_goal()))
            return make_stroll(roads, from.standpoint->square, from.location, paths.path_to_goal(), to.location);
    }
    std::optional<Stroll> best;
    const std::vector<Stroll> last_parts = strolls_of(to, Direction::backward);
    for (const Stroll& first : strolls_of(from, Direction::forward)) {
        const auto last = std::ranges::find(last_parts, first.junction, &Stroll::junction);
        if (last == last_parts.end() || (best && best->used.length <= first.used.length + last->used.length)) continue;
        best = {first.line, first.used + last->used, {}};
        best->line.insert(best->line.end(), last->line.begin() + 1, last->line.end());
    }
    return best;
}

}  // namespace chemin

#include "routing/position.hpp"

namespace chemin {
namespace {

/// Calls `visit(course, at, stroll)` for the open courses that leave the spot or, backward, that reach it.
void for_each_course(const Roads& roads, const Spot& spot, Direction side, auto visit) {
    const auto visit_junction = [&](JunctionId junction, const Stroll* stroll) {
        for (const Course exit : roads.exits[junction]) {
            const Course course = side == Direction::forward ? exit : exit.reversed();
            if (roads.is_open(course))
                visit(course, side == Direction::forward ? Length{} : roads.length(course), stroll);
        }
    };
    if (spot.junction.valid()) return visit_junction(spot.junction, nullptr);
    if (spot.standpoint) {
        for (const Stroll& stroll : spot.standpoint->strolls[side]) visit_junction(stroll.junction, &stroll);
        return;
    }
    for (const Direction direction : kDirections) {
        const Course course{spot.edge, direction};
        if (spot.usable[direction])
            visit(course, course.forward() ? spot.offset : roads.length(course) - spot.offset, nullptr);
    }
}

}  // namespace

std::vector<Position> departures(const Roads& roads, const Spot& spot) {
    std::vector<Position> positions;
    positions.reserve(4);
    for_each_course(roads, spot, Direction::forward, [&](Course course, Length at, const Stroll* stroll) {
        positions.push_back({roads.first_vertex[course], at, stroll});
    });
    return positions;
}

std::vector<Position> arrivals(const Roads& roads, const Spot& spot) {
    std::vector<Position> positions;
    positions.reserve(4);
    for_each_course(roads, spot, Direction::backward, [&](Course course, Length at, const Stroll* stroll) {
        for (const VertexId vertex : roads.vertices(course)) positions.push_back({vertex, at, stroll});
    });
    return positions;
}

std::optional<Quantities> drive_along(const Costing& costing, Position from, Position to) {
    const Course course = costing.roads().course_of[from.vertex];
    if (!costing.allows(course, from.at, to.at)) return std::nullopt;
    return from.strolled() + costing.roads().quantities(course, from.at, to.at) + to.strolled();
}

std::vector<Terminal> onsets_at(const Costing& costing, const Spot& spot) {
    std::vector<Terminal> onsets;
    for (const Position from : departures(costing.roads(), spot)) {
        for_each_onset(costing, from, [&](VertexId vertex, Cost cost, const Quantities& used) {
            onsets.push_back({{vertex, cost}, from, used});
        });
    }
    return onsets;
}

std::vector<Terminal> endings_at(const Costing& costing, const Spot& spot) {
    std::vector<Terminal> endings;
    for (const Position to : arrivals(costing.roads(), spot)) {
        if (const std::optional<Quantities> used = drive_into(costing, to))
            endings.push_back({{to.vertex, costing.weigh(*used)}, to, *used});
    }
    return endings;
}

const Terminal& cheapest_at(std::span<const Terminal> terminals, VertexId vertex) {
    return *std::ranges::min_element(
        terminals, {}, [&](const Terminal& terminal) { return terminal.vertex == vertex ? terminal.cost : kInfinity; });
}

}  // namespace chemin

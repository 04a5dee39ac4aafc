#include "routing/route.hpp"

namespace chemin {
namespace {

void append(Leg& leg, const Leg& next) {
    if (next.used == Quantities{}) return;
    if (leg.used == Quantities{}) leg.stretches.clear();
    std::span<const Stretch> added = next.stretches;
    if (!leg.stretches.empty() && leg.stretches.back().course == added.front().course &&
        leg.stretches.back().to == added.front().from && leg.stretches.back().stroll == nullptr &&
        added.front().stroll == nullptr) {
        leg.stretches.back().vertex = added.front().vertex;
        leg.stretches.back().to = added.front().to;
        added = added.subspan(1);
    }
    leg.stretches.insert(leg.stretches.end(), added.begin(), added.end());
    leg.strolls.insert(leg.strolls.end(), next.strolls.begin(), next.strolls.end());
    leg.used += next.used;
}

bool goes_anywhere(const Stroll* stroll) { return stroll != nullptr && stroll->line.size() > 1; }

const Stroll* keep(Leg& leg, const Stroll& stroll) {
    return leg.strolls.emplace_back(std::make_shared<const Stroll>(stroll)).get();
}

/// A course of the square that starts where `road` does. It is another one, or the turn would read as a U-turn.
Course square_beside(const Roads& roads, Course road) {
    for (const Course exit : roads.exits[roads.start(road)]) {
        if (exit != road && roads.traits(exit).has(Trait::square) && roads.is_open(exit) &&
            roads.is_open(exit.reversed()))
            return exit;
    }
    return road;
}

void add_strolls(const Roads& roads, Leg& leg, const Stroll* before, const Stroll* after) {
    if (goes_anywhere(before)) {
        const Course course = square_beside(roads, leg.stretches.front().course).reversed();
        const Length end = roads.length(course);
        const VertexId vertex = roads.is_open(course) ? roads.first_vertex[course] : leg.stretches.front().vertex;
        leg.stretches.insert(leg.stretches.begin(), {vertex, course, end, end, {}, {}, keep(leg, *before)});
    }
    if (goes_anywhere(after)) {
        const Course course = square_beside(roads, leg.stretches.back().course.reversed());
        leg.stretches.push_back({leg.stretches.back().vertex, course, {}, {}, {}, {}, keep(leg, *after)});
    }
}

}  // namespace

Leg make_leg(const Network& network, Position from, std::span<const VertexId> path, Position to) {
    const Roads& roads = *network.roads;
    if (from.at == Length{} && !path.empty()) path = path.subspan(1);

    Leg leg;
    leg.stretches.reserve(path.size() + 1);
    const Course first = roads.course_of[from.vertex];
    leg.stretches.push_back({from.vertex, first, from.at, roads.length(first), {}, {}});
    for (const VertexId vertex : path) {
        const Stretch& last = leg.stretches.back();
        const Course course = roads.course_of[vertex];
        const Duration turn{network.graph.find_arc(last.vertex, vertex)->cost};
        leg.stretches.push_back({vertex, course, {}, roads.length(course), turn, roads.charge_after(last.course)});
    }
    leg.stretches.back().to = to.at;
    if (!path.empty() && from.at == roads.length(first)) leg.stretches.erase(leg.stretches.begin());
    add_strolls(roads, leg, from.stroll, to.stroll);
    for (const Stretch& stretch : leg.stretches) leg.used += stretch.used(roads);
    return leg;
}

Leg standing_leg(const Roads& roads, const Spot& spot) {
    Spot on_edge = spot;
    on_edge.junction = {};
    on_edge.standpoint = {};
    const Position position = departures(roads, on_edge).front();
    return {{{position.vertex, roads.course_of[position.vertex], position.at, position.at, {}, {}}}, {}};
}

Leg strolling_leg(const Roads& roads, const Spot& spot, const Stroll& stroll) {
    Leg leg = standing_leg(roads, spot);
    if (goes_anywhere(&stroll)) leg.stretches.front().stroll = keep(leg, stroll);
    leg.used = stroll.used;
    return leg;
}

void keep_waypoints(Route& route, std::span<const std::size_t> kept) {
    Route merged{{route.spots.front()}, {}};
    for (std::size_t i = 1; i < kept.size(); ++i) {
        Leg whole = std::move(route.legs[kept[i - 1]]);
        for (std::size_t part = kept[i - 1] + 1; part < kept[i]; ++part) append(whole, route.legs[part]);
        merged.legs.push_back(std::move(whole));
        merged.spots.push_back(route.spots[kept[i]]);
    }
    route = std::move(merged);
}

void extend_line(std::vector<Coordinate>& line, const Roads& roads, std::span<const Stretch> stretches,
                 Coordinate end) {
    for (const Stretch& stretch : stretches) {
        if (stretch.stroll != nullptr) {
            line.insert(line.end(), stretch.stroll->line.begin() + 1, stretch.stroll->line.end());
            continue;
        }
        const Shape shape{roads, stretch.course};
        const std::size_t last = shape.segment_to(stretch.to);
        for (std::size_t i = shape.segment_from(stretch.from) + 1; i <= last; ++i) line.push_back(shape.point(i));
        line.push_back(shape.point_at(stretch.to));
    }
    line.back() = end;
}

std::vector<Coordinate> line_of(const Roads& roads, const Route& route) {
    std::vector<Coordinate> line{route.spots.front().location};
    line.reserve(1024);
    for (std::size_t i = 0; i < route.legs.size(); ++i)
        extend_line(line, roads, route.legs[i].stretches, route.spots[i + 1].location);
    return line;
}

}  // namespace chemin

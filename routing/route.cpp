#include "routing/route.hpp"

namespace chemin {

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
    for (const Stretch& stretch : leg.stretches) leg.used += stretch.used(roads);
    return leg;
}

Leg standing_leg(const Roads& roads, const Spot& spot) {
    Spot on_edge = spot;
    on_edge.junction = {};
    const auto [vertex, at] = departures(roads, on_edge).front();
    return {{{vertex, roads.course_of[vertex], at, at, {}, {}}}, {}};
}

void extend_line(std::vector<Coordinate>& line, const Roads& roads, std::span<const Stretch> stretches,
                 Coordinate end) {
    for (const Stretch& stretch : stretches) {
        for_each_segment(roads, stretch, [&](const Shape& shape, std::size_t i, Length, Length) {
            line.push_back(shape.point(i + 1));
        });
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

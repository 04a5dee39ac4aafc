#include "planning/crowd/floor.hpp"

namespace chemin::crowd {
namespace {

/// Whether a segment, which does not begin near the cell whose middle is the origin, comes within `reach` of it.
bool comes_near_cell(Vector from, Vector to, double reach) {
    const Vector along = to - from;
    const double beside = std::abs(cross(along, from)) - (std::abs(along.x) + std::abs(along.y)) / 2;
    if (beside > 0 && beside * beside >= reach * reach * dot(along, along)) return false;
    const auto overlaps = [](double a, double b) { return std::min(a, b) < 0.5 && std::max(a, b) > -0.5; };
    if (beside < 0 && overlaps(from.x, to.x) && overlaps(from.y, to.y)) return true;
    const auto is_near = [&](Vector way) { return dot(way, way) < reach * reach; };
    for (const Vector corner : {Vector{-0.5, -0.5}, {-0.5, 0.5}, {0.5, -0.5}, {0.5, 0.5}}) {
        if (is_near(from - corner + along * closest_fraction(from - corner, to - corner))) return true;
    }
    return is_near({std::max(std::abs(to.x) - 0.5, 0.0), std::max(std::abs(to.y) - 0.5, 0.0)});
}

}  // namespace

Floor::Floor(const Network& network, double radius) : network_{network}, radius_{radius} {
    for (const VertexId cell : network.graph.vertices()) clearances_.push_back(clearance(middle(cell), radius + 4));
    graph_ = subgraph(network.graph, [&](VertexId tail, VertexId head) {
        return fits(tail) && fits(head) && is_clear(middle(tail), middle(head));
    });
}

double Floor::clearance(Vector point, double reach) const {
    double least = reach * reach;
    for_each_wall(point, reach, [&](Vector /*wall*/, Vector way) { least = std::min(least, dot(way, way)); });
    return std::sqrt(least);
}

/// Sphere tracing (Hart, 1996): each stride is as long as the nearest wall is far. Walls that are near are tested
/// exactly.
bool Floor::is_clear(Vector from, Vector to) const {
    // A disc that touches a wall may still go along it.
    const double width = 0.98 * radius_;
    const double distance = length(to - from);
    for (double gone = 0; gone < distance;) {
        const Vector point = from + (to - from) * (std::min(gone + 0.5, distance) / distance);
        const VertexId cell = cell_at(point);
        if (!cell.valid()) return false;
        const double room = clearances_[cell] - length(point - middle(cell)) - radius_;
        bool is_blocked = false;
        if (room < 0.5) {
            for_each_wall(point, radius_ + 0.5, [&](Vector wall, Vector /*way*/) {
                is_blocked = is_blocked || comes_near_cell(from - wall, to - wall, width);
            });
        }
        if (is_blocked) return false;
        gone += 0.5 + std::max(room, 0.5);
    }
    return true;
}

}  // namespace chemin::crowd

#include "planning/crowd/floor.hpp"

namespace chemin::crowd {

Floor::Floor(const Network& network, double radius) : network_{network}, radius_{radius} {
    for (const VertexId cell : network.graph.vertices()) clearances_.push_back(clearance(middle(cell), radius + 4));
    graph_ = subgraph(network.graph, [&](VertexId tail, VertexId head) {
        return fits(tail) && fits(head) && is_clear(middle(tail), middle(head));
    });
}

double Floor::clearance(Vector point, double reach) const {
    double least = reach * reach;
    for_each_wall(point, reach, [&](Vector way) { least = std::min(least, dot(way, way)); });
    return std::sqrt(least);
}

/// Sphere tracing (Hart, 1996): each stride is as long as the nearest wall is far. Along a wall it has a least length,
/// so a corner may be grazed.
bool Floor::is_clear(Vector from, Vector to) const {
    const double distance = length(to - from);
    const double least_stride = std::max(radius_ / 2, 0.05);
    for (double gone = least_stride; gone < distance;) {
        const Vector point = from + (to - from) * (gone / distance);
        const VertexId cell = cell_at(point);
        if (!cell.valid()) return false;
        double room = clearances_[cell] - length(point - middle(cell)) - radius_;
        if (room < least_stride) room = clearance(point, radius_ + 0.5) - radius_;
        if (room < -0.02 * radius_) return false;
        gone += std::max(room, least_stride);
    }
    return true;
}

}  // namespace chemin::crowd

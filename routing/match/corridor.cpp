#include "routing/match/corridor.hpp"

namespace chemin {

Corridor::Corridor(const Effort& effort, PathFinder& finder, const Method& method, Endpoints ends,
                   std::array<Coordinate, 2> fixes)
    : effort_{effort}, fixes_{fixes}, plane_{fixes[0]} {
    const auto add_route = [&](Endpoints some) {
        if (finder.search(method, some) == kInfinity) return;
        for (const VertexId vertex : finder.path()) on_routes_.insert(vertex.value);
    };
    // One that already lies on a route mostly has that as its own.
    for (const Seed& source : ends.sources) {
        if (!on_routes_.contains(source.vertex.value)) add_route({{&source, 1}, ends.targets});
    }
    for (const Seed& target : ends.targets) {
        if (!on_routes_.contains(target.vertex.value)) add_route({ends.sources, {&target, 1}});
    }
}

bool Corridor::contains(VertexId vertex) const {
    constexpr double kNear = 400;
    const Roads& roads = effort_.costing().roads();
    const auto is_near = [&](Coordinate fix) {
        const Vector way = plane_.between(fix, roads.start_point(roads.directed_edge_of[vertex]));
        return dot(way, way) < kNear * kNear;
    };
    return on_routes_.contains(vertex.value) || std::ranges::any_of(fixes_, is_near);
}

}  // namespace chemin

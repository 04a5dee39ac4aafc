#include "routing/annotation.hpp"

#include <cassert>
#include <utility>

namespace chemin {
namespace {

void add_walk(const Costing& costing, const SquareWalk& walk, std::vector<AnnotatedSegment>& segments) {
    double metres = 0;
    Quantities before;
    for (std::size_t i = 1; i < walk.line.size(); ++i) {
        metres += metres_between(walk.line[i - 1], walk.line[i]);
        const Quantities up_to = walk.used.share(std::min(Length::nearest(metres), walk.used.length));
        segments.push_back({{},
                            {},
                            up_to - std::exchange(before, up_to),
                            {},
                            false,
                            costing.factor({walk.rim, Direction::forward}, std::span{walk.line}.subspan(i - 1, 2))});
    }
}

}  // namespace

std::vector<AnnotatedSegment> annotate(const Costing& costing, const Leg& leg) {
    assert(!leg.traversals.empty());
    const LiveRoads& roads = costing.roads();
    std::vector<AnnotatedSegment> segments;
    for (const Traversal& traversal : leg.traversals) {
        if (traversal.walk != nullptr) {
            add_walk(costing, *traversal.walk, segments);
            continue;
        }
        Quantities entry{.duration = traversal.turn, .charge = traversal.charge};
        for_each_segment(roads, traversal, [&](const Shape& shape, std::size_t i, Length from, Length to) {
            segments.push_back({shape.osm_node(i), shape.osm_node(i + 1),
                                roads.quantities(traversal.directed, from, to), entry,
                                roads.traits(traversal.directed).has(Trait::live) &&
                                    roads.traffic[traversal.directed][i].source != LiveSegment::Source::profile,
                                costing.factor(traversal.directed, from, to)});
            entry = {};
        });
    }
    return segments;
}

}  // namespace chemin

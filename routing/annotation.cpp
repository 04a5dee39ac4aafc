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
    Instant time = leg.departure;
    for (const Traversal& traversal : leg.traversals) {
        const Instant start = time + traversal.turn;
        if (costing.varies()) time = time + traversal.used(roads).duration;
        if (traversal.walk != nullptr) {
            add_walk(costing, *traversal.walk, segments);
            continue;
        }
        const DirectedEdge directed = traversal.directed;
        const auto has_traffic = [&](std::size_t segment, Length from) {
            if (costing.varies()) return has_traffic_at(roads, *costing.clock(), directed, from, start);
            return roads.traits(directed).has(Trait::live) &&
                   roads.traffic[directed][segment].source != LiveSegment::Source::profile;
        };
        Quantities entry{.duration = traversal.turn, .charge = traversal.charge};
        Quantities before;
        // In time, each segment takes what it adds to the drive, so that their sum is the leg's despite rounding.
        const auto driven = [&](Length from, Length to) {
            if (traversal.timed == nullptr) return roads.quantities(directed, from, to);
            const Quantities up_to =
                used_at(costing.network(), *costing.clock(), {directed, traversal.from, to}, start, Direction::forward)
                    .value();
            return up_to - std::exchange(before, up_to);
        };
        for_each_segment(roads, traversal, [&](const Shape& shape, std::size_t i, Length from, Length to) {
            segments.push_back({shape.osm_node(i), shape.osm_node(i + 1), driven(from, to), std::exchange(entry, {}),
                                has_traffic(i, from), costing.factor(directed, from, to)});
        });
    }
    return segments;
}

}  // namespace chemin

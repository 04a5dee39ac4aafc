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

std::string_view congestion_of(const Costing& costing, const AnnotatedSegment& segment) {
    if (!segment.is_live && !(costing.varies() && costing.roads().usual_speeds && segment.directed)) return "unknown";
    // On a short segment, rounding must not pass for a jam.
    const double share = (segment.usual + Duration{1}).units() / std::max(segment.driven.duration, Duration{1}).units();
    return share >= 0.75 ? "low" : share >= 0.5 ? "moderate" : share >= 0.25 ? "heavy" : "severe";
}

std::vector<AnnotatedSegment> annotate(const Costing& costing, const Leg& leg) {
    assert(!leg.traversals.empty());
    const LiveRoads& roads = costing.roads();
    const Roads& stored = costing.network().stored.roads.value();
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
            segments.push_back({shape.osm_node(i),
                                shape.osm_node(i + 1),
                                driven(from, to),
                                std::exchange(entry, {}),
                                has_traffic(i, from),
                                costing.factor(directed, from, to),
                                directed,
                                {std::llround(stored.pace(directed) * static_cast<double>((to - from).count))}});
        });
    }
    return segments;
}

}  // namespace chemin

#include "routing/live/live_roads.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {

Quantities LiveRoads::quantities_of_part(DirectedEdge directed, Length from, Length to) const {
    if (traits(directed).has(Trait::live)) return live_quantities(directed, to) - live_quantities(directed, from);
    const Quantities whole = quantities(directed);
    return from == Length{} ? whole.share(to) : whole.share(to) - whole.share(from);
}

Quantities LiveRoads::live_quantities(DirectedEdge directed, Length to) const {
    assert(traits(directed).has(Trait::live) && to <= length(directed));
    const auto up_to = [](const LiveSegment& end) {
        return Quantities{.length = end.length, .duration = end.duration, .fuel = end.fuel};
    };
    const std::span<const LiveSegment> segments = traffic[directed];
    const auto segment =
        std::ranges::lower_bound(segments, to, {}, [](const LiveSegment& end) { return end.length.get(); });
    const Quantities before = segment == segments.begin() ? Quantities{} : up_to(segment[-1]);
    const Quantities timed = before + (up_to(*segment) - before).share(to - before.length);
    Quantities used = quantities(directed).share(to);
    used.duration = timed.duration;
    used.penalty = {timed.duration.count * edges[directed.edge()].penalty_percent / 100};
    used.fuel = timed.fuel;
    return used;
}

bool LiveRoads::is_closed(DirectedEdge directed, Length from, Length to) const {
    assert(traits(directed).has(Trait::live));
    Length start;
    for (const LiveSegment& segment : traffic[directed]) {
        if (segment.source == LiveSegment::Source::closed && std::max(start, from) < std::min(segment.length.get(), to))
            return true;
        start = segment.length;
    }
    return false;
}

}  // namespace chemin

#include "graph/roads.hpp"

#include <algorithm>

namespace chemin {

Quantities Roads::live_quantities(Course course, Length to) const {
    const auto up_to = [](const LiveSegment& end) {
        return Quantities{.length = end.length, .duration = end.duration, .fuel = end.fuel};
    };
    const std::span<const LiveSegment> segments = traffic[course];
    const auto segment =
        std::ranges::lower_bound(segments, to, {}, [](const LiveSegment& end) { return end.length.get(); });
    const Quantities before = segment == segments.begin() ? Quantities{} : up_to(segment[-1]);
    const Quantities timed = before + (up_to(*segment) - before).share(to - before.length);

    Quantities used = quantities(course).share(to);
    used.duration = timed.duration;
    used.penalty = {timed.duration.count * edges[course.edge()].penalty_percent / 100};
    used.fuel = timed.fuel;
    return used;
}

bool Roads::is_closed(Course course, Length from, Length to) const {
    Length start;
    for (const LiveSegment& segment : traffic[course]) {
        if (segment.source == LiveSegment::Source::closed && std::max(start, from) < std::min(segment.length.get(), to))
            return true;
        start = segment.length;
    }
    return false;
}

}  // namespace chemin

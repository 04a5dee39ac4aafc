#include "routing/match/driven_path.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {

void DrivenPath::append(const Leg& leg) {
    for (const Traversal& traversal : leg.traversals) {
        assert(traversal.walk == nullptr);
        const bool goes_on = !traversals_.empty() && traversals_.back().directed == traversal.directed &&
                             traversals_.back().to == traversal.from;
        if (goes_on) {
            traversals_.back().vertex = traversal.vertex;
            traversals_.back().to = traversal.to;
        } else {
            traversals_.push_back(traversal);
            starts_.push_back(length());
        }
        starts_.back() += traversal.to - traversal.from;
    }
}

std::size_t DrivenPath::traversal_at(Length place) const {
    assert(!traversals_.empty());
    return static_cast<std::size_t>(
        std::lower_bound(starts_.begin() + 1, starts_.end() - 1, std::max(place, Length{1})) - starts_.begin() - 1);
}

Traversal DrivenPath::part_of(std::size_t traversal, Length from, Length to) const {
    const Traversal& whole = traversals_[traversal];
    const auto offset = [&](Length place) {
        return std::clamp(whole.from + place - starts_[traversal], whole.from, whole.to);
    };
    const bool is_entered = from <= starts_[traversal] && from < to;
    return {whole.vertex,
            whole.directed,
            offset(from),
            offset(to),
            is_entered ? whole.turn : Duration{},
            is_entered ? whole.charge : Money{}};
}

Length DrivenPath::nearest(Coordinate location, Length from, Length to) const {
    const Plane plane{location};
    std::pair best{std::numeric_limits<double>::infinity(), from};
    for (std::size_t i = traversal_at(from), last = traversal_at(to); i <= last; ++i) {
        for_each_segment(roads_, part_of(i, from, to), [&](const Shape& shape, std::size_t, Length start, Length end) {
            const Vector a = plane.project(shape.point_at(start));
            const Vector b = plane.project(shape.point_at(end));
            const double fraction = closest_fraction(a, b);
            const Vector closest = a + (b - a) * fraction;
            const Length offset = start + Length::nearest(fraction * (end - start).units());
            best = std::min(best, {dot(closest, closest), starts_[i] + offset - traversals_[i].from});
        });
    }
    return best.second;
}

Snap DrivenPath::snap_at(Length place, Coordinate input_location) const {
    const Traversal point = part_of(traversal_at(place), place, place);
    const Shape shape{roads_, point.directed.edge()};
    Snap snap;
    snap.edge = point.directed.edge();
    snap.offset = point.directed.forward() ? point.to : roads_.length(point.directed) - point.to;
    snap.segment = static_cast<std::uint32_t>(shape.segment_from(snap.offset));
    snap.location = shape.point_at(snap.offset);
    snap.input_location = input_location;
    snap.metres_away = metres_between(input_location, snap.location);
    snap.usable[point.directed.direction()] = true;
    return snap;
}

Leg DrivenPath::between(Length from, Length to) const {
    assert(from <= to);
    Leg leg;
    const std::size_t last = traversal_at(to);
    std::size_t first = traversal_at(from);
    if (first < last && starts_[first + 1] == from) ++first;
    for (std::size_t i = first; i <= last; ++i)
        leg.used += leg.traversals.emplace_back(part_of(i, from, to)).used(roads_);
    return leg;
}

}  // namespace chemin

#include "routing/directions/intersection.hpp"

#include <algorithm>

namespace chemin {

void Intersection::move_to(const Network& network, const Stretch& before, const Stretch& after) {
    const Roads& roads = *network.roads;
    const Bearing heading = last_bearing(roads, before);
    const auto add = [&](Course course, Bearing bearing) {
        branches_.push_back({course, bearing, turn_angle(heading, bearing), course == after.course});
    };
    branches_.clear();
    back_ = taken_ = 0;
    if (before.to < roads.length(before.course) || roads.end(before.course) != roads.start(after.course)) {
        add(after.course, opposite(heading));  // A via point in the middle of a road, or of a square.
    } else {
        for (const Course exit : roads.exits[roads.end(before.course)]) {
            // A stroll takes the place of the course that lends it its name.
            const bool is_back = exit == before.course.reversed();
            add(exit, exit == after.course ? first_bearing(roads, after)
                      : is_back            ? opposite(heading)
                                           : roads.start_bearing(exit));
        }
        std::ranges::sort(branches_, {}, [](const Branch& branch) { return std::pair{branch.bearing, branch.course}; });
    }

    for (std::size_t i = 0; i < branches_.size(); ++i) {
        Branch& branch = branches_[i];
        if (branch.course == before.course.reversed()) back_ = i;
        if (branch.course == after.course) taken_ = i;
        for (const Arc& turn : network.graph.out[before.vertex])
            branch.is_legal |= roads.course_of[turn.other] == branch.course;
    }
}

Bearing first_bearing(const Roads& roads, const Stretch& stretch) {
    if (stretch.stroll != nullptr) return bearing(stretch.stroll->line[0], stretch.stroll->line[1]);
    if (stretch.from == Length{}) return roads.start_bearing(stretch.course);
    const Shape shape{roads, stretch.course};
    const std::size_t i = shape.segment_from(stretch.from);
    return bearing(shape.point(i), shape.point(i + 1));
}

Bearing last_bearing(const Roads& roads, const Stretch& stretch) {
    if (stretch.stroll != nullptr) return bearing(stretch.stroll->line.end()[-2], stretch.stroll->line.back());
    if (stretch.to == roads.length(stretch.course)) return roads.end_bearing(stretch.course);
    const Shape shape{roads, stretch.course};
    const std::size_t i = shape.segment_to(stretch.to);
    return bearing(shape.point(i), shape.point(i + 1));
}

}  // namespace chemin

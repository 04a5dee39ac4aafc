#include "routing/directions/junction.hpp"

#include <cassert>

#include "routing/directions/road_names.hpp"

namespace chemin {
namespace {

constexpr Length kFewMetres{75};
/// Up to the first width, any two opposite one-ways are one divided road. Beyond it, they must have one name.
constexpr Length kNarrowMedian{200};
constexpr Length kWidestMedian{420};
constexpr std::size_t kMostNodes = 5;
constexpr Length kLookAhead{250};
constexpr Length kLookBack{150};

/// Whether a one-way runs across the start of `link` that `fits(road, bearing of its traffic)`.
bool has_carriageway_across(const Roads& roads, DirectedEdge link, auto fits) {
    for (const DirectedEdge exit : roads.exits[roads.start(link)]) {
        const int angle = std::abs(turn_angle(roads.start_bearing(link), roads.start_bearing(exit)));
        if (angle < 35 || angle > 145 || !is_one_way(roads, exit)) continue;
        const Bearing flow = roads.is_open(exit) ? roads.start_bearing(exit) : opposite(roads.start_bearing(exit));
        if (fits(exit, flow)) return true;
    }
    return false;
}

}  // namespace

Bearing bearing_along(const Roads& roads, DirectedEdge directed, Length reach) {
    const Shape shape{roads, directed};
    if (shape.offset(1) >= reach) return roads.start_bearing(directed);
    const Coordinate start = shape.point(0);
    DirectedEdge last = directed;
    while (roads.length(last) < reach && roads.exits[roads.end(last)].size() == 2) {
        reach = reach - roads.length(last);
        const auto exits = roads.exits[roads.end(last)];
        last = exits[exits[0] == last.reversed() ? 1 : 0];
    }
    const Coordinate end =
        (last == directed ? shape : Shape{roads, last}).point_at(std::min(reach, roads.length(last)));
    return end == start ? roads.start_bearing(directed) : bearing(start, end);
}

bool goes_plainly_on(const Roads& roads, const Traversal& before, const Traversal& after) {
    const DirectedEdge from = before.directed;
    const DirectedEdge onto = after.directed;
    const Road& road = roads.road(onto);
    if (before.walk != nullptr || after.walk != nullptr || onto == from.reversed() ||
        roads.traits(from) != roads.traits(onto) || roads.road(from).road_class != road.road_class ||
        roads.road(from).name != road.name)
        return false;
    const auto angle_of = [&](DirectedEdge exit) {
        return std::abs(turn_angle(roads.end_bearing(from), roads.start_bearing(exit)));
    };
    const int bend = angle_of(onto);
    for (const DirectedEdge exit : roads.exits[roads.start(onto)]) {
        if (exit == onto || exit == from.reversed()) continue;
        const bool may_be_inner_link = roads.length(onto) <= (is_one_way(roads, exit) ? kWidestMedian : kFewMetres);
        if (may_be_inner_link || roads.traits(exit).has(Trait::roundabout)) return false;
        if (bend > (road.road_class <= RoadClass::trunk ? 8 : 30) ||
            (roads.is_open(exit) && angle_of(exit) < bend + 50))
            return false;
    }
    return true;
}

void Junction::move_to(std::size_t traversal) {
    assert(traversal > 0 && traversal < traversals_.size());
    first_ = sharpest_turn_ = traversal;
    heading_ = last_bearing(roads_, traversals_[first_ - 1]);
    others_.clear();
    offset_ = {};
    is_divided_ = false;
    int turned = 0;
    int sharpest = 0;
    for (std::size_t nodes = 1;; ++nodes) {
        node_.move_to(network_, traversals_[traversal - 1], traversals_[traversal]);
        const Branch& onward = node_.taken();
        bool is_on_ring = false;
        for (const Branch& branch : node_.branches()) {
            if (&branch == &onward || &branch == &node_.back()) continue;
            others_.push_back(
                {branch.directed, turned + branch.angle, branch.is_legal, branch.angle < onward.angle, traversal});
            is_on_ring |= roads_.traits(branch.directed).has(Trait::roundabout);
        }
        turned += onward.angle;
        if (std::abs(onward.angle) > sharpest)
            std::tie(sharpest, sharpest_turn_) = std::pair{std::abs(onward.angle), traversal};
        const bool may_go_on = nodes < kMostNodes && node_.branches().size() > 2 && !is_on_ring;
        const std::optional<std::size_t> next = may_go_on ? cross_inner_link(traversal) : std::nullopt;
        if (!next) break;
        turned += turn_angle(onward.bearing, last_bearing(roads_, traversals_[*next - 1]));
        traversal = *next;
    }
    taken_ = {traversals_[traversal].directed, turned, true, false, traversal};
    look_farther();
    taken_.angle = std::clamp(taken_.angle, -180, 180);
    for (Arm& arm : others_) arm.angle = std::clamp(arm.angle, -180, 180);
}

bool Junction::touches_roundabout() const {
    int to_the_left = 0;
    for (const Arm& arm : others_) {
        if (roads_.traits(arm.directed).has(Trait::roundabout) && is_one_way(roads_, arm.directed))
            to_the_left += arm.is_left ? 1 : -1;
    }
    return std::abs(to_the_left) == 2;
}

std::optional<std::size_t> Junction::cross_inner_link(std::size_t traversal) {
    const auto special_traits = [&](std::size_t i) {
        Traits special;
        for (const Trait trait : {Trait::roundabout, Trait::ferry, Trait::pushed}) special.set(trait);
        return roads_.traits(traversals_[i].directed).among(special);
    };
    Length length;
    std::size_t next = traversal;
    do {
        const Traversal& link = traversals_[next++];
        length += roads_.length(link.directed);
        if (length > kWidestMedian || next == traversals_.size() || link.walk != nullptr ||
            traversals_[next].walk != nullptr || traversals_[next].directed == link.directed.reversed() ||
            special_traits(next - 1) != special_traits(first_ - 1))
            return std::nullopt;
    } while (roads_.exits[roads_.start(traversals_[next].directed)].size() == 2);

    const bool is_median = crosses_median(traversals_[traversal].directed, traversals_[next - 1].directed, length);
    if (!is_median) offset_ += length;
    if (offset_ > kFewMetres) return std::nullopt;
    for (const DirectedEdge exit : roads_.exits[roads_.start(traversals_[next].directed)]) {
        if (roads_.traits(exit).has(Trait::roundabout)) return std::nullopt;
    }
    is_divided_ |= is_median;
    return next;
}

bool Junction::crosses_median(DirectedEdge first, DirectedEdge last, Length length) const {
    const auto has_far_carriageway = [&](DirectedEdge near, Bearing near_flow) {
        const auto is_its_twin = [&](DirectedEdge far, Bearing far_flow) {
            return std::abs(turn_angle(near_flow, far_flow)) >= 135 &&
                   (length <= kNarrowMedian || is_same_road(roads_, near, far));
        };
        return has_carriageway_across(roads_, last.reversed(), is_its_twin);
    };
    return has_carriageway_across(roads_, first, has_far_carriageway);
}

// Before a junction of several nodes, the last few metres often swing out, as round a traffic circle that is not tagged
// as one. There the heading is taken along the leg, past any node at which that makes no real turn.
Bearing Junction::approach_heading() const {
    std::size_t first = first_ - 1;
    Length length = roads_.length(from());
    for (; taken_.traversal > first_ && length < kLookBack && first > 0 && traversals_[first - 1].walk == nullptr;
         --first) {
        const DirectedEdge before = traversals_[first - 1].directed;
        if (std::abs(turn_angle(roads_.end_bearing(before), roads_.start_bearing(traversals_[first].directed))) > 60)
            break;
        length += roads_.length(before);
    }
    if (first == first_ - 1) return opposite(bearing_along(roads_, from().reversed(), kLookBack));
    const Shape shape{roads_, traversals_[first].directed};
    return bearing(shape.point_at(std::max(length - kLookAhead, Length{})), roads_.start_point(from().reversed()));
}

// The stored bearings are those of each road's first ten metres. Reading farther costs time, so it is done only where
// the leg goes neither ahead nor at a right angle, or another road leads nearly its way.
void Junction::look_farther() {
    constexpr int kNear = 55;
    const auto is_near = [&](const Arm& arm) { return std::abs(arm.angle - taken_.angle) < kNear; };
    const auto is_rival = [&](const Arm& arm) { return arm.is_legal && is_near(arm); };
    const int bend = std::abs(taken_.angle);
    const bool is_clear = bend < 35 || (bend > 72 && bend < 108);
    if (others_.empty() || (is_clear && std::ranges::none_of(others_, is_rival))) return;
    if (traversals_[first_ - 1].walk != nullptr || traversals_[taken_.traversal].walk != nullptr ||
        taken_.directed == from().reversed())
        return;

    const Bearing near_heading = std::exchange(heading_, approach_heading());
    const int skew = turn_angle(heading_, near_heading);
    const auto bend_of = [&](const Arm& arm) {
        return turn_angle(roads_.start_bearing(arm.directed), bearing_along(roads_, arm.directed, kLookAhead));
    };
    const int taken_angle = taken_.angle + skew + bend_of(taken_);
    for (Arm& arm : others_) {
        const bool looks = is_rival(arm);
        arm.angle += skew + (looks ? bend_of(arm) : 0);
        // Two roads may start on one line, but they do not cross.
        const int near_gap = turn_angle(roads_.start_bearing(arm.directed), roads_.start_bearing(taken_.directed));
        if (looks && arm.traversal == taken_.traversal && std::abs(near_gap) < 3) arm.is_left = arm.angle < taken_angle;
    }
    taken_.angle = taken_angle;
}

}  // namespace chemin

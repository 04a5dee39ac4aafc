#include "routing/directions/instruction.hpp"

#include <cassert>

namespace chemin {

StepDescriber::StepDescriber(const LiveNetwork& network, const Route& route, std::size_t leg)
    : network_{network},
      roads_{*network.roads},
      traversals_{route.legs.at(leg).traversals},
      start_{route.snaps[leg]},
      end_{route.snaps[leg + 1]},
      via_point_{leg + 1 < route.legs.size() ? leg + 1 : 0} {}

Instruction StepDescriber::describe(const Step& step) {
    assert(step.first <= step.last && step.last <= traversals_.size());
    line_.assign(1, place_before(step.first));
    if (step.first == step.last) line_.push_back(line_.front());
    extend_line(line_, roads_, traversals_.subspan(step.first, step.last - step.first), place_before(step.last));

    const ManeuverType type = step.maneuver.type;
    const DirectedEdge driven = traversals_[std::min(step.first, traversals_.size() - 1)].directed;
    const Road& road = roads_.road(step.road);
    Instruction instruction{.maneuver = step.maneuver,
                            .line = line_,
                            .mode = mode_on(roads_, driven),
                            .driving_side = roads_.drives_on_left(driven) ? "left" : "right",
                            .name = roads_.text(road.name),
                            .ref = roads_.text(road.ref),
                            .pronunciation = roads_.text(road.pronunciation),
                            .destinations = roads_.text(road.destinations[step.road.direction()]),
                            .exits = roads_.text(road.exits),
                            .via_point = via_point_};
    if (type != ManeuverType::depart) instruction.bearing_before = last_bearing(roads_, traversals_[step.first - 1]);
    if (type != ManeuverType::arrive) instruction.bearing_after = first_bearing(roads_, traversals_[step.first]);
    if (type == ManeuverType::depart)
        instruction.maneuver.direction = side_of_waypoint(start_, instruction.bearing_after);
    if (type == ManeuverType::arrive)
        instruction.maneuver.direction = side_of_waypoint(end_, instruction.bearing_before);
    if (type == ManeuverType::rotary) {
        instruction.rotary_name = roads_.text(roads_.road(driven).name);
        instruction.rotary_pronunciation = roads_.text(roads_.road(driven).pronunciation);
    }
    return instruction;
}

Coordinate StepDescriber::place_before(std::size_t traversal) const {
    if (traversal == 0) return start_.location;
    if (traversal == traversals_.size()) return end_.location;
    return traversals_[traversal].start(roads_);
}

PassedIntersection StepDescriber::end_of_leg(const Step& step) {
    const bool is_arrival = step.first == traversals_.size();
    only_branch_ = {.bearing = is_arrival ? opposite(last_bearing(roads_, traversals_.back()))
                                          : first_bearing(roads_, traversals_.front()),
                    .is_legal = true};
    PassedIntersection passed{place_before(step.first), {&only_branch_, 1}};
    (is_arrival ? passed.in : passed.out) = 0;
    if (!is_arrival) passed.traits = roads_.traits(traversals_.front().directed);
    return passed;
}

PassedIntersection StepDescriber::intersection_before(const Step& step, std::size_t traversal) {
    const DirectedEdge onto = traversals_[traversal].directed;
    intersection_.move_to(network_, traversals_[traversal - 1], traversals_[traversal]);
    const std::span<const Branch> branches = intersection_.branches();
    PassedIntersection passed{place_before(traversal), branches, &intersection_.back() - branches.data(),
                              &intersection_.taken() - branches.data(), roads_.traits(onto)};
    const auto advice = std::ranges::find(step.lanes, traversal, &LaneAdvice::traversal);
    if (advice != step.lanes.end()) passed.lanes = advice->lanes;
    return passed;
}

}  // namespace chemin

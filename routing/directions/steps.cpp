#include "routing/directions/steps.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

namespace chemin {
namespace {

/// Maneuvers closer together than this are one to the driver, as when crossing a dual carriageway.
constexpr Length kOneJunction{250};

class StepFinder {
public:
    StepFinder(const LiveNetwork& network, const Leg& leg)
        : network_{network}, roads_{*network.roads}, traversals_{leg.traversals} {}

    std::vector<Step> run() {
        prefetch_side_roads();
        steps_.reserve(32);
        begin({ManeuverType::depart}, 0);
        for (std::size_t i = 0; i < traversals_.size(); ++i) {
            if (i > 0) pass_intersection(i);
            steps_.back().last = i + 1;
            steps_.back().used += traversals_[i].used(roads_);
        }
        steps_.push_back({{ManeuverType::arrive}, traversals_.size(), traversals_.size(), traversals_.back().directed});
        return std::move(steps_);
    }

private:
    /// Each pass asks for what the next one reads, so that the cache misses of a whole leg overlap.
    [[gnu::always_inline]] void prefetch_side_roads() const {
        for (const Traversal& traversal : traversals_) {
            roads_.exits.first.prefetch(roads_.end(traversal.directed).value);
            __builtin_prefetch(&roads_.road(traversal.directed));
        }
        for (const Traversal& traversal : traversals_) roads_.exits.prefetch(roads_.end(traversal.directed));
        for (const Traversal& traversal : traversals_) {
            for (const DirectedEdge exit : roads_.exits[roads_.end(traversal.directed)]) roads_.prefetch(exit);
        }
    }

    bool is_roundabout(DirectedEdge directed) const { return roads_.traits(directed).has(Trait::roundabout); }

    void begin(Maneuver maneuver, std::size_t first) {
        steps_.push_back({maneuver, first, first, traversals_[first].directed});
    }

    void pass_intersection(std::size_t i) {
        if (traversals_[i - 1].walk != nullptr && traversals_[i].walk != nullptr) return turn_in_square(i);
        at_.move_to(network_, traversals_[i - 1], traversals_[i]);
        const DirectedEdge onto = traversals_[i].directed;
        if (is_roundabout(traversals_[i - 1].directed)) return follow_roundabout(i);
        if (is_roundabout(onto)) {
            const bool is_named = !roads_.text(roads_.road(onto).name).empty() &&
                                  !is_same_road(roads_, traversals_[i - 1].directed, onto);
            exits_passed_ = 0;
            return begin(
                {is_named ? ManeuverType::rotary : ManeuverType::roundabout, turn_direction_of(at_.taken().angle)}, i);
        }
        const std::optional<Maneuver> maneuver = describe(roads_, at_, steps_.back().road);
        if (maneuver && !merge_with_last(*maneuver, i)) begin(*maneuver, i);
    }

    void turn_in_square(std::size_t i) {
        const TurnDirection direction = turn_direction_of(
            turn_angle(last_bearing(roads_, traversals_[i - 1]), first_bearing(roads_, traversals_[i])));
        if (direction != TurnDirection::straight) begin({ManeuverType::stay_on, direction}, i);
    }

    void follow_roundabout(std::size_t i) {
        const DirectedEdge onto = traversals_[i].directed;
        if (is_roundabout(onto)) {
            exits_passed_ += static_cast<int>(std::ranges::any_of(at_.branches(), [&](const Branch& branch) {
                return !is_roundabout(branch.directed) && roads_.is_open(branch.directed);
            }));
            return;
        }
        Step& entry = steps_.back();
        const bool was_entered = entry.maneuver.type != ManeuverType::depart;
        if (was_entered) {
            entry.maneuver.exit = exits_passed_ + 1;
            entry.road = onto;
        }
        begin({entry.maneuver.type == ManeuverType::rotary ? ManeuverType::exit_rotary : ManeuverType::exit_roundabout,
               turn_direction_of(at_.taken().angle), entry.maneuver.exit},
              i);
    }

    /// Makes one maneuver of two that belong to the same junction, and tells whether it did.
    bool merge_with_last(const Maneuver& next, std::size_t i) {
        const auto is_plain = [](ManeuverType type) {
            return type >= ManeuverType::turn && type <= ManeuverType::end_of_road;
        };
        Step& last = steps_.back();
        const DirectedEdge onto = traversals_[i].directed;
        if (last.used.length > kOneJunction || !is_plain(last.maneuver.type) || !is_plain(next.type) ||
            next.direction == TurnDirection::back || last.maneuver.direction == TurnDirection::back ||
            mode_on(roads_, last.road) != mode_on(roads_, onto)) {
            return false;
        }
        const Traversal& before = traversals_[last.first - 1];
        const int angle = turn_angle(last_bearing(roads_, before), at_.taken().bearing);
        if (std::abs(angle) > 150 && is_same_road(roads_, before.directed, onto)) {
            last.maneuver = {ManeuverType::stay_on, TurnDirection::back};
        } else if (next.type != ManeuverType::new_name) {
            return false;
        }
        last.road = onto;
        return true;
    }

    const LiveNetwork& network_;
    const LiveRoads& roads_;
    std::span<const Traversal> traversals_;
    Intersection at_;
    std::vector<Step> steps_;
    int exits_passed_ = 0;
};

}  // namespace

std::vector<Step> steps_of(const LiveNetwork& network, const Leg& leg) {
    assert(network.roads && !leg.traversals.empty());
    return StepFinder{network, leg}.run();
}

std::string summary_of(const Roads& roads, std::span<const Step> steps) {
    struct Driven {
        TextId label;
        Length length;
    };
    std::vector<Driven> driven;
    for (const Step& step : steps) {
        const Road& road = roads.road(step.road);
        const TextId label = roads.text(road.name).empty() ? road.ref : road.name;
        if (roads.text(label).empty()) continue;
        const auto known = std::ranges::find(driven, label, &Driven::label);
        (known == driven.end() ? driven.emplace_back(Driven{label, {}}) : *known).length += step.used.length;
    }
    while (driven.size() > 2) driven.erase(std::ranges::min_element(driven, {}, &Driven::length));

    std::string summary;
    for (const Driven& road : driven) summary.append(summary.empty() ? "" : ", ").append(roads.text(road.label));
    return summary;
}

std::optional<TurnDirection> side_of_waypoint(const Snap& snap, Bearing heading) {
    if (snap.metres_away < 5 || snap.metres_away > 300) return std::nullopt;
    const int angle = turn_angle(heading, bearing(snap.location, snap.input_location));
    if (std::abs(angle) < 30) return TurnDirection::straight;
    return angle > 0 ? TurnDirection::right : TurnDirection::left;
}

}  // namespace chemin

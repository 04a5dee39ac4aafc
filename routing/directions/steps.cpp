#include "routing/directions/steps.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "routing/directions/road_names.hpp"
#include "routing/directions/roundabout.hpp"

namespace chemin {
namespace {

/// A name that is met this soon after a turn, or this shortly before one, is not told by itself.
constexpr Length kTooShortToName{300};
/// Likewise beside a roundabout, where a road often splits into a way in and a way out that bear another name or none.
constexpr Length kLongestFlare{600};
/// A name that gives way to the one before within this distance is that of a bridge or a square, tagged or not.
constexpr Length kLongestBridge{1500};
/// Two turns at most this far apart can be one: over any road, and over a slip road.
constexpr Length kWidestUTurn{500};
constexpr Length kLongestSlipRoad{1200};

std::vector<Length> starts_of(std::span<const Traversal> traversals) {
    std::vector<Length> starts(traversals.size() + 1);
    for (std::size_t i = 0; i < traversals.size(); ++i) {
        const Traversal& traversal = traversals[i];
        starts[i + 1] =
            starts[i] + (traversal.walk != nullptr ? traversal.walk->used.length : traversal.to - traversal.from);
    }
    return starts;
}

class StepFinder {
public:
    StepFinder(const LiveNetwork& network, std::span<const Traversal> traversals)
        : network_{network}, roads_{*network.roads}, traversals_{traversals} {}

    std::vector<Step> run() {
        prefetch_side_roads();
        steps_.reserve(32);
        begin({ManeuverType::depart}, 0, 0);
        for (std::size_t i = is_roundabout(0) ? follow_roundabout(0) : 1; i < traversals_.size();) i = pass_node(i);
        begin({ManeuverType::arrive}, traversals_.size(), traversals_.size() - 1);

        std::vector<LaneAdvice> lanes = lane_guide_.finish();
        auto advice = lanes.begin();
        for (std::size_t i = 0; i + 1 < steps_.size(); ++i) {
            Step& step = steps_[i];
            step.last = steps_[i + 1].first;
            for (std::size_t j = step.first; j < step.last; ++j) step.used += traversals_[j].used(roads_);
            for (; advice != lanes.end() && advice->traversal < std::max(step.last, step.first + 1); ++advice)
                step.lanes.push_back(std::move(*advice));
        }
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
        prefetch_points(roads_, traversals_);
        for (const Traversal& traversal : traversals_) {
            for (const DirectedEdge exit : roads_.exits[roads_.end(traversal.directed)]) roads_.prefetch(exit);
            for (const Arc turn : network_.graph().out[traversal.vertex])
                __builtin_prefetch(&roads_.directed_edge_of[turn.other]);
        }
    }

    DirectedEdge road_of(std::size_t traversal) const { return traversals_[traversal].directed; }
    bool is_roundabout(std::size_t traversal) const { return roads_.traits(road_of(traversal)).has(Trait::roundabout); }

    void begin(Maneuver maneuver, std::size_t first, std::size_t named_after) {
        steps_.push_back({maneuver, first, first, road_of(named_after)});
        announced_ = road_of(named_after);
    }

    /// Passes the junction that starts before a traversal, and returns the traversal before which the next one does.
    std::size_t pass_node(std::size_t i) {
        if (traversals_[i - 1].walk != nullptr && traversals_[i].walk != nullptr) return turn_in_square(i);
        if (is_roundabout(i)) return follow_roundabout(i);
        if (is_uneventful(i)) return i + 1;
        junction_.move_to(i);
        if (junction_.touches_roundabout() && road_of(i) != road_of(i - 1).reversed()) return follow_roundabout(i);

        // A road that was entered on its bridge or in its tunnel is no new one where it takes its usual name.
        const std::size_t exit = junction_.taken().traversal;
        if (roads_.is_bridge_or_tunnel(announced_) && !roads_.is_bridge_or_tunnel(road_of(exit)) &&
            steps_.back().maneuver.type != ManeuverType::notification)
            announced_ = road_of(exit);
        std::optional<Maneuver> maneuver = describe(roads_, junction_, announced_);
        if (completes_last_turn(maneuver)) maneuver.reset();
        lane_guide_.pass(junction_, maneuver);
        if (maneuver) tell(*maneuver);
        return exit + 1;
    }

    /// Spares most nodes a closer look.
    bool is_uneventful(std::size_t i) const {
        const Road& road = roads_.road(road_of(i));
        const bool may_end_turn = last_turn_.exit <= i && starts_[i] - starts_[last_turn_.exit] <= kLongestSlipRoad;
        if (may_end_turn || road.name != roads_.road(announced_).name || road.ref != roads_.road(announced_).ref)
            return false;
        return goes_plainly_on(roads_, traversals_[i - 1], traversals_[i]) && lane_guide_.is_idle_before(i) &&
               !roads_.is_bridge_or_tunnel(announced_);
    }

    void tell(Maneuver maneuver) {
        const std::size_t exit = junction_.taken().traversal;
        Step& last = steps_.back();
        const Length since_last = starts_[junction_.first()] - starts_[last.first];
        const bool is_soon = since_last <= kTooShortToName;
        if (is_soon && maneuver.type == ManeuverType::new_name && is_plain_turn(last.maneuver.type) &&
            maneuver.direction == TurnDirection::straight) {
            return rename_last(road_of(exit));
        }
        if (maneuver.type == ManeuverType::new_name && since_last <= kLongestFlare && last.maneuver.exit > 0) {
            announced_ = last.road = road_of(exit);
            if (last.maneuver.type != ManeuverType::roundabout_turn) steps_.end()[-2].road = announced_;
            return;
        }
        if (last.maneuver.type == ManeuverType::new_name) {
            const DirectedEdge before = steps_.end()[-2].road;
            const bool returns = maneuver.type == ManeuverType::new_name && since_last <= kLongestBridge &&
                                 is_same_road(roads_, before, road_of(exit));
            if (returns || (is_soon && last.maneuver.direction == TurnDirection::straight)) {
                steps_.pop_back();
                announced_ = before;
                last_turn_.exit = traversals_.size();
            }
            if (returns) return;
        }
        begin(maneuver, junction_.turning_point(), exit);
        last_turn_ = {junction_.from(), junction_.heading(), exit};
    }

    static bool is_plain_turn(ManeuverType type) {
        return type == ManeuverType::turn || type == ManeuverType::stay_on || type == ManeuverType::end_of_road;
    }

    void rename_last(DirectedEdge road) {
        Step& last = steps_.back();
        announced_ = last.road = road;
        const bool is_same = has_name_or_ref(roads_, road) && is_same_road(roads_, last_turn_.from, road);
        if (last.maneuver.direction == TurnDirection::back || !is_plain_turn(last.maneuver.type)) return;
        if (is_same || last.maneuver.type == ManeuverType::stay_on)
            last.maneuver.type = is_same ? ManeuverType::stay_on : ManeuverType::turn;
    }

    /// Whether the leg has driven only a link, or a one-way without a name of its own, since the last turn.
    bool is_on_slip_road() const {
        return std::ranges::all_of(traversals_.subspan(last_turn_.exit, junction_.first() - last_turn_.exit),
                                   [&](const Traversal& traversal) {
                                       const DirectedEdge road = traversal.directed;
                                       return roads_.traits(road).has(Trait::ramp) ||
                                              (is_one_way(roads_, road) && !has_name_or_ref(roads_, road));
                                   });
    }

    /// A U-turn by a link and a turn by a slip road are each one maneuver. If this junction ends such a one, makes the
    /// last step say so.
    bool completes_last_turn(const std::optional<Maneuver>& maneuver) {
        Maneuver& last = steps_.back().maneuver;
        const bool is_entry =
            is_plain_turn(last.type) || last.type == ManeuverType::fork || last.type == ManeuverType::off_ramp;
        if (!is_entry || last.direction == TurnDirection::back || junction_.others().empty() ||
            last_turn_.exit > junction_.first())
            return false;
        const Length length = starts_[junction_.first()] - starts_[last_turn_.exit];
        const DirectedEdge onto = junction_.taken().directed;
        if (length > kLongestSlipRoad || roads_.traits(onto).has(Trait::ramp) || onto == junction_.from().reversed() ||
            (maneuver && maneuver->direction == TurnDirection::back) ||
            mode_on(roads_, last_turn_.from) != mode_on(roads_, onto))
            return false;

        const int side = last.direction < TurnDirection::straight ? -1 : 1;
        const int angle = turn_angle(last_turn_.heading, junction_.heading()) + junction_.taken().angle;
        const bool is_slip_road = is_on_slip_road();
        const bool is_same = is_same_road(roads_, last_turn_.from, onto);
        const bool turns_round = std::abs(angle) >= 150 && std::abs(angle) <= 215 && is_same &&
                                 is_one_way(roads_, last_turn_.from) && (is_slip_road || length <= kWidestUTurn);
        const auto is_choice = [&](const Arm& arm) {
            return arm.is_legal && std::abs(arm.angle) < 110 && !is_driveway(roads_, arm.directed);
        };
        const bool cuts_corner = is_slip_road && !roads_.traits(last_turn_.from).has(Trait::motorway) &&
                                 side * angle >= 45 && side * angle < 150 && side * junction_.taken().angle > -20 &&
                                 has_name_or_ref(roads_, onto) && std::ranges::none_of(junction_.others(), is_choice);
        if (!turns_round && !cuts_corner) return false;

        const int whole = turns_round ? (angle < 0 ? -180 : 180) : angle;
        last = {is_same ? ManeuverType::stay_on : ManeuverType::turn, turn_direction_of(whole)};
        announced_ = steps_.back().road = onto;
        last_turn_.exit = traversals_.size();
        lane_guide_.widen_last_turn(whole);
        return true;
    }

    std::size_t turn_in_square(std::size_t i) {
        const TurnDirection direction = turn_direction_of(
            turn_angle(last_bearing(roads_, traversals_[i - 1]), first_bearing(roads_, traversals_[i])));
        if (direction != TurnDirection::straight) begin({ManeuverType::stay_on, direction}, i, i);
        last_turn_.exit = traversals_.size();
        return i + 1;
    }

    std::size_t follow_roundabout(std::size_t i) {
        const auto [entry, leaving, exit, angle] = pass_roundabout(network_, traversals_, i);
        if (i > 0) {
            if (steps_.back().maneuver.type == ManeuverType::new_name &&
                starts_[i] - starts_[steps_.back().first] <= kLongestFlare)
                steps_.pop_back();
            lane_guide_.enter_roundabout(i, angle);
            begin(entry, i, exit < traversals_.size() ? exit : i);
        }
        if (leaving) begin(*leaving, exit, exit);
        return exit + 1;
    }

    /// How the leg came to the junction of the last step, and by which traversal it left.
    struct Turn {
        DirectedEdge from;
        Bearing heading = 0;
        std::size_t exit = 0;
    };

    const LiveNetwork& network_;
    const LiveRoads& roads_;
    std::span<const Traversal> traversals_;
    std::vector<Length> starts_ = starts_of(traversals_);
    Junction junction_{network_, traversals_};
    LaneGuide lane_guide_{roads_, traversals_, starts_};
    std::vector<Step> steps_;
    DirectedEdge announced_;  ///< The road that the driver believes to be on.
    Turn last_turn_;
};

}  // namespace

std::vector<Step> steps_of(const LiveNetwork& network, const Leg& leg) {
    assert(network.roads && !leg.traversals.empty());
    const std::span<const Traversal> all = leg.traversals;
    if (leg.walks.empty() || std::ranges::none_of(all, &Traversal::is_off_road)) return StepFinder{network, all}.run();
    // A part off the roads is one step. It and the part after it begin with a turn.
    std::vector<Step> steps;
    for (std::size_t first = 0, last = 0; first < all.size(); first = last) {
        Step whole{{ManeuverType::depart}, 0, 0, all[first].directed};
        for (; last < all.size() && all[last].is_off_road() == all[first].is_off_road(); ++last, ++whole.last)
            whole.used += all[last].used(*network.roads);
        whole.road = all[(first + last) / 2].directed;
        std::vector<Step> own = all[first].is_off_road()
                                    ? std::vector{whole, {{ManeuverType::arrive}, whole.last, whole.last, whole.road}}
                                    : StepFinder{network, all.subspan(first, last - first)}.run();
        if (first > 0) {
            steps.pop_back();
            own.front().maneuver = {ManeuverType::turn,
                                    turn_direction_of(turn_angle(last_bearing(*network.roads, all[first - 1]),
                                                                 first_bearing(*network.roads, all[first])))};
        }
        for (Step& step : own) {
            step.first += first;
            step.last += first;
            for (LaneAdvice& advice : step.lanes) advice.traversal += first;
            steps.push_back(std::move(step));
        }
    }
    return steps;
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

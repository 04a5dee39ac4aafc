#include "routing/directions/lane_guide.hpp"

#include <utility>

namespace chemin {
namespace {

/// How far arrows still hold after their way has ended.
constexpr Length kArrowsOutlast{500};
/// A turn within this distance leaves no time to change lanes, and one with three lanes or more to choose from needs
/// longer. Without arrows to go by, it must be nearer.
constexpr Length kCloseAhead{2600};
constexpr Length kCloseOnWideRoad{4200};
constexpr Length kCloseWithoutArrows{900};

/// Whether an arrow points to a side on which no road could be taken at the nodes up to `traversal`.
bool awaits_turn(std::span<const Lane> lanes, const Junction& junction, std::size_t traversal) {
    const auto lacks_road = [&](TurnDirection arrow) {
        return arrow != TurnDirection::straight && arrow != TurnDirection::back &&
               std::ranges::none_of(junction.others(), [&](const Arm& arm) {
                   return arm.traversal <= traversal && arm.is_legal &&
                          arm.is_left == (arrow < TurnDirection::straight);
               });
    };
    return std::ranges::any_of(lanes, [&](const Lane& lane) { return std::ranges::any_of(lane.arrows, lacks_road); });
}

}  // namespace

TextId LaneGuide::markings_on(std::size_t traversal) const {
    const DirectedEdge directed = traversals_[traversal].directed;
    return roads_.road(directed).lanes[directed.direction()];
}

Choices LaneGuide::choices_at(const Junction& junction) const {
    const Arm& taken = junction.taken();
    std::vector<Arm> arms{taken};
    for (Arm arm : junction.others()) {
        if (!arm.is_legal || is_driveway(roads_, arm.directed)) continue;
        arm.angle = arm.is_left ? std::min(arm.angle, taken.angle - 1) : std::max(arm.angle, taken.angle + 1);
        arms.push_back(arm);
    }
    std::ranges::sort(arms, {}, &Arm::angle);
    const auto is_link = [&](DirectedEdge directed) { return roads_.traits(directed).has(Trait::ramp); };
    Choices choices;
    int least = 45;
    for (const Arm& arm : arms) {
        if (arm.angle == taken.angle) choices.taken = choices.angles.size();
        const int unlikeness = std::abs(arm.angle) + (is_link(arm.directed) && !is_link(junction.from()) ? 45 : 0);
        if (unlikeness < least) std::tie(least, choices.main) = std::pair{unlikeness, choices.angles.size()};
        choices.angles.push_back(arm.angle);
    }
    return choices;
}

void LaneGuide::pass(const Junction& junction, const std::optional<Maneuver>& maneuver) {
    const bool is_turn = maneuver && maneuver->type != ManeuverType::new_name &&
                         maneuver->type != ManeuverType::notification && maneuver->type != ManeuverType::merge;
    const std::size_t known = sites_.size();
    for (std::size_t node = junction.first(); node <= junction.taken().traversal; ++node) {
        if (is_marked(node - 1)) std::tie(pending_, is_pending_shown_) = std::pair{node - 1, false};
        if (pending_ && starts_[node] - starts_[*pending_ + 1] > kArrowsOutlast) pending_.reset();
        if (!pending_ || roads_.exits[roads_.start(traversals_[node].directed)].size() <= 2) continue;
        // Arrows are for the end of their way, not for each side street along it.
        if (!is_turn && markings_on(node) == markings_on(*pending_)) continue;

        Site& site =
            sites_.emplace_back(Site{{node, parse_lanes(roads_.text(markings_on(*pending_)))}, choices_at(junction)});
        site.repeats_last = std::exchange(is_pending_shown_, true);
        const int bend =
            turn_angle(last_bearing(roads_, traversals_[node - 1]), first_bearing(roads_, traversals_[node]));
        if (std::abs(bend) > 30 && node < junction.taken().traversal) break;
        if (!awaits_turn(site.advice.lanes, junction, node)) pending_.reset();
    }
    if (!is_turn) return;
    pending_.reset();
    if (sites_.size() == known) {
        if (sites_.empty()) return;
        sites_.push_back({{junction.first(), {}}, {}});
    }
    for (Site& site : std::span{sites_}.subspan(known)) site.turn = maneuver->direction;
}

void LaneGuide::enter_roundabout(std::size_t traversal, int angle) {
    if (is_marked(traversal - 1)) pending_ = traversal - 1;
    const bool is_shown = pending_ && starts_[traversal] - starts_[*pending_ + 1] <= kArrowsOutlast;
    sites_.push_back({{traversal, is_shown ? parse_lanes(roads_.text(markings_on(*pending_))) : std::vector<Lane>{}},
                      {{angle}},
                      TurnDirection::straight});
    pending_.reset();
}

void LaneGuide::widen_last_turn(int angle) {
    const auto site =
        std::ranges::find_if(sites_.rbegin(), sites_.rend(), [](const Site& one) { return one.turn.has_value(); });
    if (site == sites_.rend()) return;
    site->turn = turn_direction_of(angle);
    if (std::abs(angle) >= 165 && !site->advice.lanes.empty()) site->choices = {{angle}};
}

std::vector<LaneAdvice> LaneGuide::finish() {
    for (std::size_t i = sites_.size(); i-- > 0;) {
        auto& [traversal, lanes] = sites_[i].advice;
        if (lanes.empty()) continue;
        const bool drives_on_left = roads_.drives_on_left(traversals_[traversal - 1].directed);
        mark_valid_lanes(lanes, sites_[i].choices, drives_on_left);
        if (i + 1 == sites_.size()) continue;

        const Site& next = sites_[i + 1];
        const Length distance = starts_[next.advice.traversal] - starts_[traversal];
        if (next.repeats_last) {
            lanes = next.advice.lanes;
        } else if (!next.advice.lanes.empty()) {
            const bool is_wide = std::ranges::count(lanes, true, &Lane::is_valid) >= 3;
            if (distance <= (is_wide ? kCloseOnWideRoad : kCloseAhead)) keep_lanes_towards(lanes, next.advice.lanes);
        } else if (distance <= kCloseWithoutArrows && next.turn != TurnDirection::straight) {
            const bool is_left =
                next.turn == TurnDirection::back ? !drives_on_left : next.turn < TurnDirection::straight;
            keep_lanes_towards(lanes, std::array{Lane{{}, false, is_left}, Lane{{}, false, !is_left}});
        }
    }
    std::vector<LaneAdvice> all;
    for (Site& site : sites_) {
        if (!site.advice.lanes.empty()) all.push_back(std::move(site.advice));
    }
    return all;
}

}  // namespace chemin

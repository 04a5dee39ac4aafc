#include "routing/directions/maneuver.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

namespace chemin {
namespace {

// In degrees from straight ahead.
constexpr int kStraight = 20;
constexpr int kSlight = 50;
constexpr int kSharp = 135;
/// Two branches that differ by less than this look equally straight.
constexpr int kAlike = 30;

TurnDirection slightly(bool right) { return right ? TurnDirection::slight_right : TurnDirection::slight_left; }

/// Chooses the maneuver at an intersection from what a driver sees there: angles, names and classes of road.
class DriverView {
public:
    DriverView(const Roads& roads, const Intersection& at)
        : roads_{roads}, at_{at}, from_{at.back().directed.reversed()}, taken_{at.taken()} {}

    std::optional<Maneuver> describe(DirectedEdge announced) const {
        if (taken_.directed == from_.reversed()) return Maneuver{ManeuverType::stay_on, TurnDirection::back};
        const TurnDirection direction = turn_direction_of(taken_.angle);
        const bool has_choice = any_choice([](const Branch&) { return true; });
        if (mode_on(roads_, from_) != mode_on(roads_, taken_.directed)) {
            return Maneuver{
                has_choice && direction != TurnDirection::straight ? ManeuverType::turn : ManeuverType::notification,
                direction};
        }
        if (const std::optional<Maneuver> maneuver = ramp_maneuver(has_choice)) return maneuver;

        const bool is_same = is_same_road(roads_, announced, taken_.directed);
        if (is_obvious()) {
            if (is_same || !has_name_or_ref(taken_.directed)) return std::nullopt;
            return Maneuver{ManeuverType::new_name, direction};
        }
        if (const std::optional<TurnDirection> prong = fork_direction()) return Maneuver{ManeuverType::fork, prong};
        if (is_same && has_name_or_ref(announced)) return Maneuver{ManeuverType::stay_on, direction};
        return Maneuver{is_end_of_road() ? ManeuverType::end_of_road : ManeuverType::turn, direction};
    }

private:
    bool is_ramp(DirectedEdge directed) const { return roads_.traits(directed).has(Trait::ramp); }
    bool is_major(DirectedEdge directed) const { return roads_.road(directed).road_class <= RoadClass::trunk; }
    bool is_highway(DirectedEdge directed) const { return is_major(directed) && !is_ramp(directed); }
    bool has_name_or_ref(DirectedEdge directed) const {
        return !roads_.text(roads_.road(directed).name).empty() || !roads_.text(roads_.road(directed).ref).empty();
    }
    bool continues(DirectedEdge directed) const {
        return has_name_or_ref(from_) && is_same_road(roads_, from_, directed);
    }

    /// Whether `other` is so much less important than `main` and the incoming road that no driver would take it by
    /// mistake.
    bool is_minor_beside(DirectedEdge other, DirectedEdge main) const {
        const auto tier = [&](DirectedEdge directed) {
            const RoadClass road_class = roads_.road(directed).road_class;
            if (roads_.vehicle.mode != TravelMode::driving) return 0;
            return road_class >= RoadClass::service  ? 3
                   : road_class == RoadClass::street ? 2
                   : is_ramp(directed)               ? 1
                                                     : 0;
        };
        return tier(other) > std::max(tier(main), tier(from_));
    }

    /// The first branch for which `holds`, apart from the two that the leg uses. Null if there is none.
    const Branch* find_other(auto holds) const {
        for (const Branch& branch : at_.branches()) {
            if (&branch != &taken_ && &branch != &at_.back() && holds(branch)) return &branch;
        }
        return nullptr;
    }
    bool any_choice(auto holds) const {
        return find_other([&](const Branch& other) { return other.is_legal && holds(other); }) != nullptr;
    }

    std::optional<Maneuver> ramp_maneuver(bool has_choice) const {
        const DirectedEdge onto = taken_.directed;
        const TurnDirection direction = turn_direction_of(taken_.angle);
        if (is_ramp(from_) && !is_ramp(onto) && !has_choice && std::abs(taken_.angle) < kSlight) {
            const Branch* main = find_other([&](const Branch& other) { return std::abs(other.angle) > 90; });
            if (main != nullptr) return Maneuver{ManeuverType::merge, slightly(main->angle > 0)};
        }
        if (!is_ramp(onto) || is_ramp(from_)) return std::nullopt;
        if (!is_highway(from_))
            return is_major(onto) ? std::optional{Maneuver{ManeuverType::on_ramp, direction}} : std::nullopt;

        const Branch* main =
            find_other([&](const Branch& other) { return other.is_legal && !is_ramp(other.directed); });
        if (main == nullptr) return std::nullopt;
        const bool is_gentle = std::abs(taken_.angle) < kSlight;
        return Maneuver{ManeuverType::off_ramp, is_gentle ? slightly(taken_.angle > main->angle) : direction};
    }

    /// Whether a driver who is told nothing takes this branch.
    bool is_obvious() const {
        const int bend = std::abs(taken_.angle);
        const bool goes_on = continues(taken_.directed);
        // Being forced round a corner into another street is still a turn.
        const bool is_junction = at_.branches().size() > 2;
        if (is_junction && bend > kSlight && !goes_on &&
            (has_name_or_ref(from_) || has_name_or_ref(taken_.directed) ||
             any_choice([](const Branch&) { return true; }))) {
            return false;
        }
        return !any_choice([&](const Branch& other) {
            if (is_minor_beside(other.directed, taken_.directed)) return false;
            const int lead = std::abs(other.angle) - bend;
            if (goes_on && !continues(other.directed)) return lead < 0;
            return lead < (continues(other.directed) && !goes_on ? 2 * kAlike : kAlike);
        });
    }

    /// Which way to keep, if the taken branch and another legal one both lead roughly ahead.
    std::optional<TurnDirection> fork_direction() const {
        const auto is_prong = [&](const Branch& branch) {
            return std::abs(branch.angle) <= kSlight && !is_minor_beside(branch.directed, taken_.directed);
        };
        if (!is_prong(taken_)) return std::nullopt;
        const bool left =
            any_choice([&](const Branch& other) { return is_prong(other) && other.angle < taken_.angle; });
        const bool right =
            any_choice([&](const Branch& other) { return is_prong(other) && other.angle >= taken_.angle; });
        if (!left && !right) return std::nullopt;
        return left && right ? TurnDirection::straight : slightly(left);
    }

    /// Whether this is a T-junction, reached along its stem.
    bool is_end_of_road() const {
        const auto is_right_angle = [](int angle) { return std::abs(angle) > kSlight && std::abs(angle) < kSharp; };
        const auto leads_the_other_way = [&](const Branch& other) {
            return is_right_angle(other.angle) && other.angle * taken_.angle < 0;
        };
        return at_.branches().size() == 3 && is_right_angle(taken_.angle) && find_other(leads_the_other_way) != nullptr;
    }

    const Roads& roads_;
    const Intersection& at_;
    DirectedEdge from_;
    const Branch& taken_;
};

}  // namespace

TurnDirection turn_direction_of(int angle) {
    assert(std::abs(angle) <= 180);
    const int bend = std::abs(angle);
    if (bend > 175) return TurnDirection::back;
    const int steps = bend <= kStraight ? 0 : bend <= kSlight ? 1 : bend < kSharp ? 2 : 3;
    return static_cast<TurnDirection>(static_cast<int>(TurnDirection::straight) + (angle < 0 ? -steps : steps));
}

std::string_view mode_on(const Roads& roads, DirectedEdge directed) {
    if (roads.traits(directed).has(Trait::ferry)) return "ferry";
    if (roads.traits(directed).has(Trait::pushed)) return "pushing bike";
    return kTravelModeNames[static_cast<std::size_t>(roads.vehicle.mode)];
}

bool is_same_road(const Roads& roads, DirectedEdge a, DirectedEdge b) {
    const Road& one = roads.road(a);
    const Road& other = roads.road(b);
    const bool has_name = !roads.text(one.name).empty();
    if (has_name && !roads.text(other.name).empty()) return one.name == other.name;
    return one.ref == other.ref && (one.name == other.name || !roads.text(one.ref).empty());
}

std::optional<Maneuver> describe(const Roads& roads, const Intersection& at, DirectedEdge announced) {
    return DriverView{roads, at}.describe(announced);
}

}  // namespace chemin

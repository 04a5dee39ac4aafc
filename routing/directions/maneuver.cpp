#include "routing/directions/maneuver.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "routing/directions/road_names.hpp"

namespace chemin {
namespace {

// In degrees from straight ahead.
constexpr int kStraight = 20;
constexpr int kSlight = 50;
constexpr int kSharp = 125;
constexpr int kBack = 150;

TurnDirection slightly(bool right) { return right ? TurnDirection::slight_right : TurnDirection::slight_left; }

/// Chooses the maneuver at a junction from what a driver sees there: angles, names and classes of road.
class DriverView {
public:
    DriverView(const Roads& roads, const Junction& at)
        : roads_{roads}, at_{at}, from_{at.from()}, onto_{at.taken().directed}, bend_{std::abs(at.taken().angle)} {}

    std::optional<Maneuver> describe(DirectedEdge announced) const {
        if (onto_ == from_.reversed()) return Maneuver{ManeuverType::stay_on, TurnDirection::back};
        if (mode_on(roads_, from_) != mode_on(roads_, onto_)) {
            const bool turns = direction() != TurnDirection::straight && find_rival([](const Arm&) { return true; });
            return Maneuver{turns ? ManeuverType::turn : ManeuverType::notification, direction()};
        }
        if (roads_.traits(onto_).has(Trait::ferry)) {
            if (!is_new_name(announced)) return std::nullopt;
            return Maneuver{ManeuverType::notification, TurnDirection::straight};
        }
        if (is_u_turn())
            return Maneuver{is_same_road(roads_, from_, onto_) ? ManeuverType::stay_on : ManeuverType::turn,
                            TurnDirection::back};
        if (const std::optional<Maneuver> maneuver = merge()) return maneuver;
        if (const std::optional<Maneuver> maneuver = ramp()) return maneuver;
        if (is_obvious()) {
            if (!is_new_name(announced) || roads_.is_bridge_or_tunnel(onto_)) return std::nullopt;
            return Maneuver{ManeuverType::new_name, turn_direction_of(at_.taken().angle)};
        }
        if (const std::optional<TurnDirection> prong = fork_direction()) return Maneuver{ManeuverType::fork, prong};
        if (keeps_name()) return Maneuver{ManeuverType::stay_on, direction()};
        return Maneuver{is_end_of_road() ? ManeuverType::end_of_road : ManeuverType::turn, direction()};
    }

private:
    bool is_link(DirectedEdge directed) const { return roads_.traits(directed).has(Trait::ramp); }
    bool is_major(DirectedEdge directed) const { return roads_.road(directed).road_class <= RoadClass::trunk; }
    bool is_highway(DirectedEdge directed) const { return !is_link(directed) && is_major(directed); }
    bool keeps_name() const {
        if (!keeps_name_) keeps_name_ = continues(onto_);
        return *keeps_name_;
    }
    bool continues(DirectedEdge directed) const {
        return has_name_or_ref(roads_, from_) && is_same_road(roads_, from_, directed);
    }
    bool is_new_name(DirectedEdge announced) const {
        const bool was_told = roads_.road(announced).name == roads_.road(from_).name &&
                              roads_.road(announced).ref == roads_.road(from_).ref;
        return has_name_or_ref(roads_, onto_) && !(was_told ? keeps_name() : is_same_road(roads_, announced, onto_));
    }

    /// The higher, the less important. To those who walk or ride, all roads look alike.
    int rank_of(DirectedEdge directed) const {
        if (roads_.vehicle.mode != TravelMode::driving) return 0;
        const RoadClass road_class = roads_.road(directed).road_class;
        return 2 * static_cast<int>(std::min(road_class, RoadClass::service)) + (is_link(directed) ? 5 : 0) +
               (road_class >= RoadClass::service ? 4 : 0);
    }

    const Arm* find_other(auto holds) const {
        const auto found = std::ranges::find_if(at_.others(), holds);
        return found == at_.others().end() ? nullptr : &*found;
    }

    /// Nobody on a road turns round, or into a driveway, by mistake.
    const Arm* find_rival(auto holds) const {
        return find_other([&](const Arm& arm) {
            return arm.is_legal && std::abs(arm.angle) < std::max(kBack, bend_ + 10) && holds(arm) && !is_aside(arm);
        });
    }
    bool is_aside(const Arm& arm) const {
        return is_driveway(roads_, arm.directed) && !is_driveway(roads_, from_) && !is_driveway(roads_, onto_);
    }

    /// The taken arm's, moved by one where another arm would have the same.
    TurnDirection direction() const {
        const int angle = at_.taken().angle;
        const TurnDirection own = turn_direction_of(std::clamp(angle, -175, 175));
        const Arm* twin = find_rival([&](const Arm& arm) { return turn_direction_of(arm.angle) == own; });
        if (twin == nullptr) return own;
        const int twin_bend = std::abs(twin->angle);
        if (own == TurnDirection::straight) return bend_ < twin_bend ? own : slightly(twin->is_left);
        const bool is_full_turn = bend_ > kSlight && bend_ < kSharp;
        if (!is_full_turn || std::abs(bend_ - 90) <= std::abs(twin_bend - 90) || std::abs(bend_ - 90) < 15) return own;
        return static_cast<TurnDirection>(static_cast<int>(own) + (twin->is_left ? 1 : -1));
    }

    bool is_u_turn() const {
        if (bend_ < kBack || at_.others().empty()) return false;
        if (bend_ > 165 && at_.taken().traversal > at_.first()) return true;
        return is_one_way(roads_, from_) && is_one_way(roads_, onto_) && is_same_road(roads_, from_, onto_);
    }

    /// A link or a motorway ends in a road whose traffic comes from behind.
    std::optional<Maneuver> merge() const {
        if (is_link(onto_) || bend_ > 65 || at_.others().empty()) return std::nullopt;
        const bool joins_highway = is_highway(onto_) && is_one_way(roads_, onto_);
        if (int{is_link(from_)} + int{is_one_way(roads_, from_)} + int{joins_highway} < 2) return std::nullopt;
        const Arm* main = find_other([&](const Arm& arm) {
            return std::abs(arm.angle) > 105 && !is_link(arm.directed) && roads_.is_open(arm.directed.reversed()) &&
                   std::abs(rank_of(arm.directed) - rank_of(onto_)) <= 2 &&
                   180 - std::abs(180 - std::abs(arm.angle - at_.taken().angle)) > 135;
        });
        const auto is_other_way_on = [&](const Arm& arm) {
            return &arm != main && std::abs(arm.angle) < 90 && !(is_link(arm.directed) && is_highway(onto_));
        };
        if (main == nullptr || find_rival(is_other_way_on) != nullptr) return std::nullopt;
        if (!is_link(from_) && is_same_road(roads_, from_, onto_)) {
            const int its_bend = std::abs(180 - std::abs(main->angle - at_.taken().angle));
            if (!is_same_road(roads_, main->directed, onto_) || bend_ <= its_bend + 10) return std::nullopt;
        }
        return Maneuver{ManeuverType::merge, slightly(!main->is_left)};
    }

    std::optional<Maneuver> ramp() const {
        if (!is_link(onto_)) return std::nullopt;
        if (is_link(from_)) {
            const Arm* main = find_rival(
                [&](const Arm& arm) { return is_highway(arm.directed) && is_one_way(roads_, arm.directed); });
            const auto comes_from_behind = [&](const Arm& arm) { return !arm.is_legal && is_highway(arm.directed); };
            if (main == nullptr || bend_ > 65 || !find_other(comes_from_behind)) return std::nullopt;
            return Maneuver{ManeuverType::off_ramp, slightly(main->is_left)};
        }
        if (!is_highway(from_) && !is_major(onto_)) return std::nullopt;
        const Arm* main =
            find_rival([&](const Arm& arm) { return !is_link(arm.directed) && std::abs(arm.angle) <= kSlight; });
        const bool leaves_gently = main != nullptr && bend_ <= kSlight;
        const TurnDirection side = leaves_gently ? slightly(main->is_left) : direction();
        if (!is_highway(from_)) return Maneuver{ManeuverType::on_ramp, side};
        if (main == nullptr && find_rival([&](const Arm& arm) { return !is_link(arm.directed); }) == nullptr)
            return std::nullopt;
        const bool is_entry = roads_.traits(onto_).has(Trait::motorway) && !roads_.traits(from_).has(Trait::motorway);
        return Maneuver{is_entry && !is_one_way(roads_, from_) ? ManeuverType::on_ramp : ManeuverType::off_ramp, side};
    }

    /// By how many degrees the taken arm must be straighter than this one, for nobody to take this one instead.
    int lead_needed_over(const Arm& other) const {
        constexpr std::array kByEvidence{70, 50, 32, 12, -25};
        const int own_rank = rank_of(onto_);
        const int other_rank =
            std::max(rank_of(other.directed), is_link(other.directed) && !is_link(onto_) ? own_rank + 4 : 0);
        const int from_rank = rank_of(from_);
        // At speed, every split of equals is told.
        if (own_rank == other_rank && is_major(onto_) && is_one_way(roads_, onto_)) return 50;
        if (is_highway(from_) && is_highway(onto_) && is_link(other.directed)) return -kSlight;
        const int by_name = static_cast<int>(keeps_name()) - static_cast<int>(continues(other.directed));
        const int by_class = other_rank > std::max(own_rank, from_rank)   ? 1
                             : own_rank > std::max(other_rank, from_rank) ? -1
                                                                          : 0;
        const bool is_far_lesser = by_name == 0 && other_rank >= std::max(own_rank, from_rank) + 4;
        const int evidence = 2 + by_name + by_class;
        const int needed = is_far_lesser ? -5 : kByEvidence[static_cast<std::size_t>(evidence)];
        if (bend_ > kSlight + 10) return std::max(needed, 40);
        return bend_ > 35 && by_class <= 0 ? std::max(needed, 32) : needed;
    }

    /// Whether a driver who is told nothing takes this arm.
    bool is_obvious() const {
        if (bend_ > kSlight + 10 && !at_.others().empty() && !keeps_name()) {
            // Being forced round a corner into another street is still a turn.
            const bool has_names = has_name_or_ref(roads_, from_) || has_name_or_ref(roads_, onto_);
            const auto shows = [&](const Arm& arm) {
                return (has_names || arm.is_legal || std::abs(arm.angle) < bend_) && !is_aside(arm);
            };
            if (find_other(shows)) return false;
        }
        return !find_rival([&](const Arm& other) {
            const int lead = std::abs(other.angle) - bend_;
            return lead < 70 && lead < lead_needed_over(other);
        });
    }

    /// Which way to keep, if the taken arm and another of its kind both lead roughly ahead.
    std::optional<TurnDirection> fork_direction() const {
        const auto has_prong = [&](bool on_left) {
            return find_rival([&](const Arm& other) {
                       return other.is_left == on_left && std::abs(other.angle) <= kSlight &&
                              std::abs(rank_of(other.directed) - rank_of(onto_)) <= 2;
                   }) != nullptr;
        };
        if (bend_ > kSlight || at_.is_divided()) return std::nullopt;
        const bool left = has_prong(true);
        const bool right = has_prong(false);
        if (!left && !right) return std::nullopt;
        // A street that branches off one that goes dead straight makes no fork.
        const auto goes_dead_straight = [&](const Arm& arm) {
            return std::abs(arm.angle) < 8 &&
                   (bend_ > 32 || (bend_ > kStraight && continues(arm.directed) && !keeps_name()));
        };
        if (!is_major(onto_) && find_rival(goes_dead_straight)) return std::nullopt;
        return left && right ? TurnDirection::straight : slightly(left);
    }

    /// Whether this is a T-junction, reached along its stem.
    bool is_end_of_road() const {
        const auto is_right_angle = [](int angle) {
            return std::abs(angle) > kSlight && std::abs(angle) < kSharp + 10;
        };
        const auto leads_the_other_way = [&](const Arm& other) {
            return is_right_angle(other.angle) && other.angle * at_.taken().angle < 0;
        };
        const auto is_road = [&](const Arm& other) { return !is_aside(other); };
        return !at_.is_divided() && is_right_angle(at_.taken().angle) &&
               std::ranges::count_if(at_.others(), is_road) <= 1 && find_other(leads_the_other_way) != nullptr &&
               !find_other([](const Arm& other) { return std::abs(other.angle) <= kSlight; });
    }

    const Roads& roads_;
    const Junction& at_;
    DirectedEdge from_;
    DirectedEdge onto_;
    int bend_;
    mutable std::optional<bool> keeps_name_;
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

std::optional<Maneuver> describe(const Roads& roads, const Junction& at, DirectedEdge announced) {
    return DriverView{roads, at}.describe(announced);
}

}  // namespace chemin

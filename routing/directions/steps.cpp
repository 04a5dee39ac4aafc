#include "routing/directions/steps.hpp"

#include <algorithm>
#include <cstdlib>

namespace chemin {
namespace {

/// Maneuvers closer together than this are one to the driver, as when crossing a dual carriageway.
constexpr Length kOneJunction{250};

class StepFinder {
public:
    StepFinder(const Network& network, const Leg& leg)
        : network_{network}, roads_{*network.roads}, stretches_{leg.stretches} {}

    std::vector<Step> run() {
        steps_.reserve(32);
        begin({Action::depart}, 0);
        for (std::size_t i = 0; i < stretches_.size(); ++i) {
            if (i > 0) pass_intersection(i);
            steps_.back().last = i + 1;
            steps_.back().used += stretches_[i].used(roads_);
        }
        steps_.push_back({{Action::arrive}, stretches_.size(), stretches_.size(), stretches_.back().course});
        return std::move(steps_);
    }

private:
    bool is_round(Course course) const { return roads_.traits(course).has(Trait::roundabout); }

    void begin(Maneuver maneuver, std::size_t first) {
        steps_.push_back({maneuver, first, first, stretches_[first].course});
    }

    void pass_intersection(std::size_t i) {
        if (stretches_[i - 1].stroll != nullptr && stretches_[i].stroll != nullptr) return turn_in_square(i);
        at_.move_to(network_, stretches_[i - 1], stretches_[i]);
        const Course onto = stretches_[i].course;
        if (is_round(stretches_[i - 1].course)) return go_round(i);
        if (is_round(onto)) {
            const bool is_named =
                !roads_.text(roads_.road(onto).name).empty() && !is_same_road(roads_, stretches_[i - 1].course, onto);
            exits_passed_ = 0;
            return begin({is_named ? Action::rotary : Action::roundabout, side_of(at_.taken().angle)}, i);
        }
        const std::optional<Maneuver> maneuver = describe(roads_, at_, steps_.back().road);
        if (maneuver && !merge_with_last(*maneuver, i)) begin(*maneuver, i);
    }

    void turn_in_square(std::size_t i) {
        const Side side =
            side_of(turn_angle(last_bearing(roads_, stretches_[i - 1]), first_bearing(roads_, stretches_[i])));
        if (side != Side::straight) begin({Action::stay_on, side}, i);
    }

    void go_round(std::size_t i) {
        const Course onto = stretches_[i].course;
        if (is_round(onto)) {
            exits_passed_ += static_cast<int>(std::ranges::any_of(at_.branches(), [&](const Branch& branch) {
                return !is_round(branch.course) && roads_.is_open(branch.course);
            }));
            return;
        }
        Step& entry = steps_.back();
        const bool was_entered = entry.maneuver.action != Action::depart;
        if (was_entered) {
            entry.maneuver.exit = exits_passed_ + 1;
            entry.road = onto;
        }
        begin({entry.maneuver.action == Action::rotary ? Action::exit_rotary : Action::exit_roundabout,
               side_of(at_.taken().angle), entry.maneuver.exit},
              i);
    }

    /// Makes one maneuver of two that belong to the same junction, and tells whether it did.
    bool merge_with_last(const Maneuver& next, std::size_t i) {
        const auto is_plain = [](Action action) { return action >= Action::turn && action <= Action::end_of_road; };
        Step& last = steps_.back();
        const Course onto = stretches_[i].course;
        if (last.used.length > kOneJunction || !is_plain(last.maneuver.action) || !is_plain(next.action) ||
            next.side == Side::back || last.maneuver.side == Side::back ||
            mode_on(roads_, last.road) != mode_on(roads_, onto)) {
            return false;
        }
        const Stretch& before = stretches_[last.first - 1];
        const int angle = turn_angle(last_bearing(roads_, before), at_.taken().bearing);
        if (std::abs(angle) > 150 && is_same_road(roads_, before.course, onto)) {
            last.maneuver = {Action::stay_on, Side::back};
        } else if (next.action != Action::new_name) {
            return false;
        }
        last.road = onto;
        return true;
    }

    const Network& network_;
    const Roads& roads_;
    std::span<const Stretch> stretches_;
    Intersection at_;
    std::vector<Step> steps_;
    int exits_passed_ = 0;
};

}  // namespace

std::vector<Step> steps_of(const Network& network, const Leg& leg) { return StepFinder{network, leg}.run(); }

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

std::optional<Side> side_of_waypoint(const Spot& spot, Bearing heading) {
    if (spot.metres_away < 5 || spot.metres_away > 300) return std::nullopt;
    const int angle = turn_angle(heading, bearing(spot.location, spot.asked));
    if (std::abs(angle) < 30) return Side::straight;
    return angle > 0 ? Side::right : Side::left;
}

}  // namespace chemin

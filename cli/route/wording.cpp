#include "cli/route/wording.hpp"

#include <fmt/format.h>

namespace chemin {
namespace {

std::string label_of(const Roads& roads, Course course) {
    const std::string_view name = roads.text(roads.road(course).name);
    const std::string_view ref = roads.text(roads.road(course).ref);
    return name.empty() || ref.empty() ? fmt::format("{}{}", name, ref) : fmt::format("{} ({})", name, ref);
}

std::string word_maneuver(const Maneuver& maneuver) {
    const Side side = maneuver.side.value_or(Side::straight);
    const std::string_view hand = side < Side::straight ? "left" : "right";
    std::string turn = side == Side::back       ? "Turn round"
                       : side == Side::straight ? "Go straight"
                                                : fmt::format("Turn {}", name_of(side));
    switch (maneuver.action) {
        case Action::depart: return "Set off";
        case Action::arrive: return "Arrive";
        case Action::turn:
        case Action::stay_on: return turn;
        case Action::end_of_road: return turn + " at the end of the road";
        case Action::fork: return side == Side::straight ? "Keep to the middle" : fmt::format("Keep {}", hand);
        case Action::merge: return fmt::format("Merge {}", hand);
        case Action::on_ramp: return "Take the ramp";
        case Action::off_ramp: return fmt::format("Take the exit on the {}", hand);
        case Action::roundabout:
        case Action::rotary:
            return maneuver.exit > 0 ? fmt::format("At the roundabout, take exit {}", maneuver.exit)
                                     : "Enter the roundabout";
        case Action::exit_roundabout:
        case Action::exit_rotary: return "Leave the roundabout";
        default: return "Continue";
    }
}

}  // namespace

std::string word_step(const Roads& roads, const Step& step) {
    const Action action = step.maneuver.action;
    const bool boards = roads.traits(step.road).has(Trait::ferry) && action != Action::arrive;
    std::string words = boards ? "Take the ferry" : word_maneuver(step.maneuver);
    if (const std::string label = label_of(roads, step.road); !label.empty()) {
        const bool is_on_it = action == Action::depart || action == Action::arrive || action == Action::stay_on;
        words += (boards ? " " : is_on_it ? " on " : " onto ") + label;
    }
    const std::string_view signs = roads.text(roads.road(step.road).destinations[step.road.direction()]);
    return signs.empty() || action == Action::arrive ? words : fmt::format("{} towards {}", words, signs);
}

}  // namespace chemin

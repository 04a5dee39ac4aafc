#include "formats/wording.hpp"

#include <fmt/format.h>

namespace chemin {
namespace {

std::string label_of(const Roads& roads, DirectedEdge directed) {
    const std::string_view name = roads.text(roads.road(directed).name);
    const std::string_view ref = roads.text(roads.road(directed).ref);
    return name.empty() || ref.empty() ? fmt::format("{}{}", name, ref) : fmt::format("{} ({})", name, ref);
}

std::string word_maneuver(const Maneuver& maneuver) {
    const TurnDirection side = maneuver.direction.value_or(TurnDirection::straight);
    const std::string_view hand = side < TurnDirection::straight ? "left" : "right";
    std::string turn = side == TurnDirection::back       ? "Turn round"
                       : side == TurnDirection::straight ? "Go straight"
                                                         : fmt::format("Turn {}", name_of(side));
    switch (maneuver.type) {
        case ManeuverType::depart: return "Set off";
        case ManeuverType::arrive: return "Arrive";
        case ManeuverType::turn:
        case ManeuverType::stay_on: return turn;
        case ManeuverType::end_of_road: return turn + " at the end of the road";
        case ManeuverType::fork:
            return side == TurnDirection::straight ? "Keep to the middle" : fmt::format("Keep {}", hand);
        case ManeuverType::merge: return fmt::format("Merge {}", hand);
        case ManeuverType::on_ramp: return "Take the ramp";
        case ManeuverType::off_ramp: return fmt::format("Take the exit on the {}", hand);
        case ManeuverType::roundabout:
        case ManeuverType::rotary:
            return maneuver.exit > 0 ? fmt::format("At the roundabout, take exit {}", maneuver.exit)
                                     : "Enter the roundabout";
        case ManeuverType::exit_roundabout:
        case ManeuverType::exit_rotary: return "Leave the roundabout";
        default: return "Continue";
    }
}

}  // namespace

std::string word_step(const Roads& roads, const Step& step) {
    const ManeuverType type = step.maneuver.type;
    const bool boards = roads.traits(step.road).has(Trait::ferry) && type != ManeuverType::arrive;
    std::string words = boards ? "Take the ferry" : word_maneuver(step.maneuver);
    if (const std::string label = label_of(roads, step.road); !label.empty()) {
        const bool is_on_it =
            type == ManeuverType::depart || type == ManeuverType::arrive || type == ManeuverType::stay_on;
        words += (boards ? " " : is_on_it ? " on " : " onto ") + label;
    }
    const std::string_view signs = roads.text(roads.road(step.road).destinations[step.road.direction()]);
    return signs.empty() || type == ManeuverType::arrive ? words : fmt::format("{} towards {}", words, signs);
}

}  // namespace chemin

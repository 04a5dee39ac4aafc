#include "routing/directions/lanes.hpp"

#include <algorithm>
#include <cstdlib>

#include "support/text.hpp"

namespace chemin {
namespace {

/// The values of `turn:lanes`, in the order of `TurnDirection`.
constexpr std::array<std::string_view, 8> kArrows{"sharp_left",   "left",  "slight_left", "through",
                                                  "slight_right", "right", "sharp_right", "reverse"};

}  // namespace

std::vector<Lane> lanes_towards(std::string_view markings, TurnDirection taken, bool drives_on_left) {
    std::vector<Lane> lanes;
    for (const std::string_view marking : split(markings, '|')) {
        Lane& lane = lanes.emplace_back();
        for (const std::string_view word : split(marking, ';')) {
            if (const std::optional<TurnDirection> arrow = named<TurnDirection>(kArrows, trim(word)))
                lane.arrows.push_back(*arrow);
        }
    }

    const auto place = [&](TurnDirection side) {
        return side == TurnDirection::back && !drives_on_left ? -1 : static_cast<int>(side);
    };
    // A slight turn is closer to a full one on its side than to going straight.
    const auto gap = [&](TurnDirection arrow) {
        return 2 * std::abs(place(arrow) - place(taken)) + static_cast<int>(arrow == TurnDirection::straight);
    };
    const auto least_gap = [&](const Lane& lane) {
        return gap(lane.arrows.empty() ? TurnDirection::straight : std::ranges::min(lane.arrows, {}, gap));
    };
    const int least = least_gap(*std::ranges::min_element(lanes, {}, least_gap));
    for (Lane& lane : lanes) lane.is_valid = least_gap(lane) == least;
    return lanes;
}

}  // namespace chemin

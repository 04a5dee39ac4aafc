#include "routing/directions/lanes.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "support/text.hpp"

namespace chemin {
namespace {

/// The values of `turn:lanes`, in the order of `TurnDirection`.
constexpr std::array<std::string_view, 8> kArrows{"sharp_left",   "left",  "slight_left", "through",
                                                  "slight_right", "right", "sharp_right", "reverse"};

}  // namespace

std::vector<Lane> lanes_towards(std::string_view markings, TurnDirection taken, bool drives_on_left) {
    assert(!markings.empty());
    std::vector<Lane> lanes;
    for (const std::string_view marking : split(markings, '|')) {
        Lane& lane = lanes.emplace_back();
        for (const std::string_view word : split(marking, ';')) {
            if (const std::optional<TurnDirection> arrow = named<TurnDirection>(kArrows, trim(word)))
                lane.arrows.push_back(*arrow);
        }
    }

    // A U-turn is the leftmost direction where traffic keeps right, and the rightmost where it keeps left.
    const auto left_to_right = [&](TurnDirection direction) {
        return direction == TurnDirection::back && !drives_on_left ? -1 : static_cast<int>(direction);
    };
    // A slight turn is closer to a full one on its side than to going straight.
    const auto gap = [&](TurnDirection arrow) {
        return 2 * std::abs(left_to_right(arrow) - left_to_right(taken)) +
               static_cast<int>(arrow == TurnDirection::straight);
    };
    const auto least_gap = [&](const Lane& lane) {
        return gap(lane.arrows.empty() ? TurnDirection::straight : std::ranges::min(lane.arrows, {}, gap));
    };
    const int least = least_gap(*std::ranges::min_element(lanes, {}, least_gap));
    for (Lane& lane : lanes) lane.is_valid = least_gap(lane) == least;
    return lanes;
}

}  // namespace chemin

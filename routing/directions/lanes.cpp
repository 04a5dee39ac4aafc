#include "routing/directions/lanes.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "support/enum_set.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

using Arrows = EnumSet<TurnDirection>;

/// The values of `turn:lanes`, in the order of `TurnDirection`.
constexpr std::array<std::string_view, 8> kArrows{"sharp_left",   "left",  "slight_left", "through",
                                                  "slight_right", "right", "sharp_right", "reverse"};

int angle_of(TurnDirection arrow, bool drives_on_left) {
    constexpr std::array kAngles{-135, -90, -35, 0, 35, 90, 135, 180};
    return arrow == TurnDirection::back && !drives_on_left ? -180 : kAngles[static_cast<std::size_t>(arrow)];
}

/// The arrows that are for the taken choice. An unmarked lane counts as one straight on.
Arrows arrows_for(const Choices& choices, std::span<const Lane> lanes, bool drives_on_left) {
    const auto angle = [&](TurnDirection arrow) { return angle_of(arrow, drives_on_left); };
    std::vector<TurnDirection> arrows;
    for (const Lane& lane : lanes) {
        arrows.insert(arrows.end(), lane.arrows.begin(), lane.arrows.end());
        if (lane.arrows.empty()) arrows.push_back(TurnDirection::straight);
    }
    std::ranges::sort(arrows, {}, angle);
    arrows.erase(std::unique(arrows.begin(), arrows.end()), arrows.end());

    // A road authority paints one kind of arrow for each choice, whatever their exact angles.
    const auto fits = [&](TurnDirection arrow, int choice) {
        return std::abs(angle(arrow) - choice) <= (arrow == TurnDirection::straight ? 60 : 95);
    };
    if (std::ranges::equal(arrows, choices.angles, fits)) return arrows[choices.taken];

    Arrows found;
    for (const TurnDirection arrow : arrows) {
        const auto misfit = [&](const int& choice) {
            const bool is_main = choices.main && &choice == &choices.angles[*choices.main];
            return std::abs(angle(arrow) - choice) + (is_main == (arrow == TurnDirection::straight) ? 0 : 30);
        };
        const int& best = *std::ranges::min_element(choices.angles, {}, misfit);
        if (&best == &choices.angles[choices.taken] && std::abs(angle(arrow) - best) <= 70 && misfit(best) <= 90)
            found.set(arrow);
    }
    return found;
}

}  // namespace

std::vector<Lane> parse_lanes(std::string_view markings) {
    assert(!markings.empty());
    std::vector<Lane> lanes;
    for (const std::string_view marking : split(markings, '|')) {
        Lane& lane = lanes.emplace_back();
        for (const std::string_view word : split(marking, ';')) {
            if (const std::optional<TurnDirection> arrow = named<TurnDirection>(kArrows, trim(word)))
                lane.arrows.push_back(*arrow);
            lane.is_closed |= word == Road::kClosedLane;
        }
    }
    return lanes;
}

void mark_valid_lanes(std::span<Lane> lanes, const Choices& choices, bool drives_on_left) {
    assert(!lanes.empty() && choices.taken < choices.angles.size());
    const int angle = choices.angles[choices.taken];
    const bool turns_round = std::abs(angle) >= 165;
    const Arrows serving = turns_round ? TurnDirection::back : arrows_for(choices, lanes, drives_on_left);
    for (Lane& lane : lanes) {
        const auto serves = [&](TurnDirection arrow) { return serving.has(arrow); };
        lane.is_valid = !lane.is_closed && (lane.arrows.empty() ? serves(TurnDirection::straight)
                                                                : std::ranges::any_of(lane.arrows, serves));
    }
    if (std::ranges::any_of(lanes, &Lane::is_valid)) return;

    const auto mark_first_open = [](auto outermost, auto end) {
        const auto lane = std::ranges::find(outermost, end, false, &Lane::is_closed);
        (lane != end ? lane : outermost)->is_valid = true;
    };
    const auto is_like_first = [&](const Lane& lane) {
        return !lane.arrows.empty() && lane.arrows == lanes.front().arrows;
    };
    const bool all_turn_alike = std::ranges::all_of(lanes, is_like_first) &&
                                std::ranges::count(lanes.front().arrows, TurnDirection::straight) == 0;
    if (turns_round || (std::abs(angle) > 20 && !all_turn_alike)) {
        const bool is_left = turns_round ? !drives_on_left : angle < 0;
        return is_left ? mark_first_open(lanes.begin(), lanes.end()) : mark_first_open(lanes.rbegin(), lanes.rend());
    }
    // The arrows tell no lane from another here, as when they are for turns that come later.
    for (Lane& lane : lanes) lane.is_valid = !lane.is_closed;
}

void keep_lanes_towards(std::span<Lane> lanes, std::span<const Lane> next) {
    const auto own = std::ranges::count(lanes, true, &Lane::is_valid);
    const auto wanted = std::ranges::count(next, true, &Lane::is_valid);
    if (wanted == 0 || wanted >= own || wanted == std::ssize(next)) return;
    const auto left_of_wanted = std::ranges::find(next, true, &Lane::is_valid) - next.begin();
    const long first = std::lround(static_cast<double>(left_of_wanted * (own - wanted)) /
                                   static_cast<double>(std::ssize(next) - wanted));
    long index = 0;
    for (Lane& lane : lanes) {
        if (!lane.is_valid) continue;
        lane.is_valid = index >= first && index < first + wanted;
        ++index;
    }
}

}  // namespace chemin

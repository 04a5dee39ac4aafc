#include "import/roads/road_table.hpp"

#include <fmt/format.h>

#include "import/tags/access.hpp"

namespace chemin {
namespace {

/// The value of `key:forward` or `key:backward`. The plain `key` counts only if the opposite direction is closed.
std::string_view tag_for_direction(const Tags& tags, const WayRules& rules, std::string_view key, Direction direction) {
    const std::string_view value = tags.get({key, side_name(direction)});
    return value.empty() && !rules.traits[opposite(direction)].has(Trait::open) ? tags[key] : value;
}

/// Trims the items of a `;` list, and joins them with `separator`.
std::string rejoin(std::string_view list, std::string_view separator) {
    std::vector<std::string_view> items = split(list, ';');
    std::ranges::transform(items, items.begin(), trim);
    return fmt::to_string(fmt::join(items, separator));
}

/// The destination signs, in the form that OSRM's clients parse: `A 1, A 4: Porto, Braga`.
std::string destinations(const Tags& tags, const WayRules& rules, Direction direction) {
    if (!tags.mentions("destination")) return {};
    const std::string refs = rejoin(tag_for_direction(tags, rules, "destination:ref", direction), ", ");
    std::string places = rejoin(tag_for_direction(tags, rules, "destination", direction), ", ");
    if (places.empty()) places = rejoin(tag_for_direction(tags, rules, "destination:street", direction), ", ");
    return refs + (refs.empty() || places.empty() ? "" : ": ") + places;
}

/// A centre lane that both directions share is the innermost of each.
std::string lane_markings(const Tags& tags, const WayRules& rules, const Profile& profile, Direction direction) {
    if (!tags.mentions("turn:") || !profile.is("vehicle")) return {};
    std::string_view own = tag_for_direction(tags, rules, "turn:lanes", direction);
    if (own.empty()) own = tag_for_direction(tags, rules, "turn", direction);
    const std::string_view centre = tags[tags.has("turn:lanes:both_ways") ? "turn:lanes:both_ways" : "turn:both_ways"];
    if (own.empty() && centre.empty()) return {};

    constexpr std::size_t kMostLanes = 20;
    const std::string_view side = side_name(direction);
    std::vector<std::string> lanes;
    for (const std::string_view lane : split(own, '|')) lanes.push_back(lower_case(lane));
    if (own.empty())
        lanes.resize(
            std::clamp<std::size_t>(parse_number<std::size_t>(tags.get({"lanes", side})).value_or(1), 1, kMostLanes));
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const bool has_turn = lanes[i].find("left") != std::string::npos || lanes[i].find("right") != std::string::npos;
        if (is_lane_closed(tags, profile, side, {i, lanes.size(), has_turn}))
            lanes[i].append(";").append(Road::kClosedLane);
    }
    if (!centre.empty()) lanes.insert(rules.drives_on_left ? lanes.end() : lanes.begin(), lower_case(centre));
    return fmt::to_string(fmt::join(lanes, "|"));
}

}  // namespace

RoadId RoadTable::add(const Tags& tags, const WayRules& rules, const Profile& profile) {
    Road road;
    road.name = add_text(tags["name"]);
    road.ref = add_text(rejoin(tags["ref"], "; "));
    road.pronunciation = add_text(tags["name:pronunciation"]);
    road.exits = add_text(rejoin(tags["junction:ref"], "; "));
    for (const Direction direction : kDirections) {
        road.destinations[direction] = add_text(destinations(tags, rules, direction));
        road.lanes[direction] = add_text(lane_markings(tags, rules, profile, direction));
    }
    road.road_class = rules.road_class;

    const auto [entry, is_new] =
        road_ids_.try_emplace({reinterpret_cast<const char*>(&road), sizeof road}, roads_.size());
    if (is_new) roads_.push_back(road);
    return entry->second;
}

TextId RoadTable::add_text(std::string_view text) {
    const auto [entry, is_new] = text_ids_.try_emplace(std::string{text}, text_ids_.size());
    if (is_new) {
        characters_.insert(characters_.end(), text.begin(), text.end());
        text_starts_.push_back(static_cast<std::uint32_t>(characters_.size()));
    }
    return entry->second;
}

void RoadTable::move_into(Roads& roads) {
    roads.roads = std::move(roads_);
    roads.texts = {std::move(text_starts_), std::move(characters_)};
}

}  // namespace chemin

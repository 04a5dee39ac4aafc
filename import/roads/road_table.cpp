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

}  // namespace

RoadId RoadTable::add(const Tags& tags, const WayRules& rules) {
    Road road;
    road.name = add_text(tags["name"]);
    road.ref = add_text(rejoin(tags["ref"], "; "));
    road.pronunciation = add_text(tags["name:pronunciation"]);
    road.exits = add_text(rejoin(tags["junction:ref"], "; "));
    for (const Direction direction : kDirections) {
        road.destinations[direction] = add_text(destinations(tags, rules, direction));
        road.lanes[direction] = add_text(tag_for_direction(tags, rules, "turn:lanes", direction));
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

#include "import/tags/speeds.hpp"

#include "import/countries/laws.hpp"
#include "import/tags/access.hpp"
#include "import/tags/vocabulary.hpp"

namespace chemin {
namespace {

std::optional<double> mapped_limit(const Tags& tags, const Profile& profile, std::string_view side) {
    const std::string_view value = specific_value(tags, profile, "maxspeed", side);
    if (!value.empty()) {
        const std::optional<double> limit = parse_speed(value);
        if (!limit && !is_one_of(value, {"signals", "variable"})) tags.fault("maxspeed not understood: ignored", value);
        return limit;
    }
    for (const std::string_view key : {"maxspeed:type", "zone:maxspeed", "source:maxspeed", "zone:traffic"}) {
        if (tags.has(key)) return parse_speed(tags[key]);
    }
    return std::nullopt;
}

/// The kind of road whose legal limit holds, as `data/speed_zones.toml` names it.
struct SpeedZone {
    std::string_view name;
    /// The limit that a profile's `speed` assumes, on roads where the limit decides how fast traffic moves.
    std::optional<double> usual_limit{};
};

SpeedZone zone_of(const Tags& tags) {
    const std::string_view highway = tags["highway"];
    if (highway == "motorway") return {"motorway", 120};
    if (highway == "trunk") return {"trunk", 100};
    if (highway == "living_street") return {"living_street"};
    if (tags["bicycle_road"] == "yes" || tags["cyclestreet"] == "yes") return {"bicycle_road"};
    if (is_one_of(highway, {"primary", "secondary", "tertiary"})) return {"rural", 90};
    return {is_one_of(highway, {"residential", "service"}) ? "urban" : "rural"};
}

/// Calls `visit(word)` for each item of a list such as `asphalt;gravel`, in lower case.
void for_each_surface(std::string_view value, auto visit) {
    if (value.empty()) return;
    std::string list = lower_case(value);
    std::ranges::replace_if(
        list, [](char c) { return c == '/' || c == ','; }, ';');
    for (const std::string_view word : split(list, ';')) visit(trim(word));
}

double speed_with_limit(std::optional<double> mapped, const Tags& tags, const Country& country, const Profile& profile,
                        const Highway& kind) {
    const auto speed_under = [&](double limit) { return std::min(limit * profile.share_of_limit, kind.top_speed); };
    double speed = kind.speed;
    if (mapped) {
        speed = speed_under(*mapped);
    } else if (const SpeedZone zone = zone_of(tags);
               const std::optional<double> legal = legal_speed(country, zone.name)) {
        if (zone.usual_limit) speed *= speed_under(*legal) / speed_under(*zone.usual_limit);
        speed = std::min(speed, speed_under(*legal));
    }
    for (const std::string_view key : {"surface", "tracktype", "smoothness"}) {
        for_each_surface(tags[key], [&](std::string_view word) {
            auto cap = profile.surface_speeds.find(word);
            if (cap == profile.surface_speeds.end()) cap = profile.surface_speeds.find(cut(word, ':').first);
            if (cap != profile.surface_speeds.end()) {
                speed = std::min(speed, cap->second);
            } else if (!is_among(cut(word, ':').first, known_surfaces())) {
                tags.fault("surface not understood: ignored", tags[key]);
            }
        });
    }
    return std::max(speed, 1.0);
}

}  // namespace

double speed_along(const Tags& tags, const Country& country, const Profile& profile, const Highway& kind,
                   std::string_view side) {
    return speed_with_limit(mapped_limit(tags, profile, side), tags, country, profile, kind);
}

Schedule paces_by_time(const Tags& tags, const Country& country, const Profile& profile, const Highway& kind,
                       std::string_view side) {
    Schedule paces{.otherwise = Schedules::kStoredPace};
    for (const Conditional& part : parse_conditional(specific_value(tags, profile, "maxspeed", side, "conditional"))) {
        const std::optional<double> limit = parse_speed(part.value);
        const std::optional<TimeCondition> condition = judged_condition(part.condition, tags);
        if (!limit || !condition) continue;
        double ratio =
            speed_along(tags, country, profile, kind, side) / speed_with_limit(limit, tags, country, profile, kind);
        // Where no other limit is mapped, one at some times is a lower one.
        if (!mapped_limit(tags, profile, side)) ratio = std::max(ratio, 1.0);
        paces.rules.insert(paces.rules.begin(),
                           {*condition, static_cast<std::uint32_t>(std::lrint(ratio * Schedules::kStoredPace))});
    }
    return paces;
}

bool is_unpaved(const Tags& tags) {
    if (!tags.has("surface")) return tags["highway"] == "track" && tags["tracktype"] != "grade1";
    bool is_in_part = false;
    for_each_surface(tags["surface"], [&](std::string_view word) { is_in_part |= is_unpaved_surface(word); });
    return is_in_part;
}

}  // namespace chemin

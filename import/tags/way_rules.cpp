#include "import/tags/way_rules.hpp"

#include "import/tags/access.hpp"
#include "import/tags/values.hpp"

namespace chemin {
namespace {

bool is_ferry(std::string_view route) { return route == "ferry" || route == "shuttle_train"; }

RoadClass class_of(std::string_view highway) {
    constexpr std::array<std::string_view, 5> kMainRoads{"motorway", "trunk", "primary", "secondary", "tertiary"};
    if (const auto road_class = named<RoadClass>(kMainRoads, cut(highway, '_').first)) return *road_class;
    if (highway == "service") return RoadClass::service;
    if (highway == "track") return RoadClass::track;
    const bool is_path =
        is_one_of(highway, {"path", "footway", "cycleway", "bridleway", "steps", "platform", "corridor"});
    return is_path ? RoadClass::path : RoadClass::street;
}

bool is_unpaved(const Tags& tags) {
    if (!tags.has("surface")) return tags["highway"] == "track" && tags["tracktype"] != "grade1";
    return is_one_of(tags["surface"], {"unpaved", "compacted", "fine_gravel", "gravel", "pebblestone", "rock", "ground",
                                       "dirt", "earth", "grass", "grass_paver", "mud", "sand", "woodchips", "clay"});
}

/// How the profile treats this kind of way before any access tag.
Highway kind_of(const Tags& tags, const Profile& profile, bool ferry) {
    const bool motorised = profile.is("motor_vehicle");
    if (ferry) {
        // Most ferries take no cars, so a ferry is closed to them unless its tags say otherwise.
        const bool takes_cars = tags["route"] == "shuttle_train" || class_of(tags["ferry"]) < RoadClass::street ||
                                is_one_of(tags["ferry"], {"unclassified", "residential", "service"});
        return {profile.ferry_speed, profile.ferry_speed, 1, motorised && !takes_cars ? Access::no : Access::yes};
    }
    Highway kind = profile.highways.find(tags["highway"])->second;
    if (motorised ? tags["service"] == "emergency_access" : tags["motorroad"] == "yes") kind.access = Access::no;
    return kind;
}

Access access_along(const Tags& tags, const Profile& profile, Access by_default, std::string_view side) {
    Access access = by_default;
    if (const std::optional<TaggedAccess> tagged = tagged_access(tags, profile, side)) {
        const bool closed_by_kind = by_default == Access::no || by_default == Access::push;
        access = tagged->names_mode || !closed_by_kind ? tagged->access : std::max(tagged->access, by_default);
    }
    return access < Access::destination_only && is_closed_at_times(tags, profile, side) ? Access::destination_only
                                                                                        : access;
}

std::optional<double> speed_limit(const Tags& tags, const Profile& profile, std::string_view side) {
    const std::string_view value = specific_value(tags, profile, "maxspeed", side);
    if (!value.empty()) {
        const std::optional<double> limit = parse_speed(value);
        if (!limit && !is_one_of(value, {"signals", "variable"})) tags.note("maxspeed not understood: ignored");
        return limit;
    }
    for (const std::string_view key : {"maxspeed:type", "zone:maxspeed", "source:maxspeed", "zone:traffic"}) {
        if (tags.has(key)) return parse_speed(tags[key]);
    }
    return std::nullopt;
}

double speed_along(const Tags& tags, const Profile& profile, const Highway& kind, std::string_view side) {
    const std::optional<double> limit = speed_limit(tags, profile, side);
    double speed = limit ? std::min(*limit * profile.share_of_limit, kind.top_speed) : kind.speed;
    for (const std::string_view key : {"surface", "tracktype", "smoothness"}) {
        const auto cap = profile.surface_speeds.find(tags[key]);
        if (cap != profile.surface_speeds.end()) speed = std::min(speed, cap->second);
    }
    return std::max(speed, 1.0);
}

Traits shared_traits(const Tags& tags, bool ferry) {
    Traits traits = Trait::open;
    traits.set(Trait::ferry, ferry);
    traits.set(Trait::motorway, tags["highway"].starts_with("motorway"));
    traits.set(Trait::ramp, tags["highway"].ends_with("_link"));
    traits.set(Trait::roundabout, is_one_of(tags["junction"], {"roundabout", "circular"}));
    traits.set(Trait::square, tags["area"] == "yes" || tags["type"] == "multipolygon");
    traits.set(Trait::unpaved, is_unpaved(tags));
    traits.set(Trait::tunnel, tags.has("tunnel") && !is_one_of(tags["tunnel"], {"no", "building_passage"}));
    return traits;
}

}  // namespace

bool may_be_road(std::string_view highway, std::string_view route, const Profile& profile) {
    return is_ferry(route) || profile.highways.contains(highway);
}

std::optional<WayRules> read_way(const Tags& tags, const Profile& profile) {
    if (!may_be_road(tags["highway"], tags["route"], profile)) return std::nullopt;
    if (tags["impassable"] == "yes" || (tags["smoothness"] == "impassable" && profile.is("vehicle")))
        return std::nullopt;

    const bool ferry = is_ferry(tags["route"]);
    const Highway kind = kind_of(tags, profile, ferry);
    WayRules rules{.factor = kind.factor, .road_class = class_of(tags["highway"]), .limit = size_limit(tags, profile)};
    if (!profile.vehicle.size.fits(rules.limit)) return std::nullopt;

    const std::optional<BothWays<bool>> tagged = allowed_directions(tags, profile);
    const BothWays<bool> allowed = tagged.value_or(BothWays<bool>{true, true});
    rules.lacks_direction = !tagged;
    for (const Direction direction : kDirections) {
        const std::string_view side = side_name(direction);
        const Access access = allowed[direction] ? access_along(tags, profile, kind.access, side) : Access::no;
        const bool tolled = !is_one_of(specific_value(tags, profile, "toll", side), {"", "no"});
        Traits& traits = rules.traits[direction];
        traits = shared_traits(tags, ferry);
        traits.set(Trait::open, access != Access::no);
        traits.set(Trait::destination_only, access == Access::destination_only);
        traits.set(Trait::pushed, access == Access::push && !ferry);
        traits.set(Trait::toll, tolled);
        traits.set(Trait::toll_per_km, tolled && !ferry);
        traits.set(Trait::limited, rules.limit != Size::unlimited());
        rules.speed[direction] = ferry ? kind.speed : speed_along(tags, profile, kind, side);
        if (traits.has(Trait::pushed))
            rules.speed[direction] = std::clamp(profile.pushing_speed, 1.0, rules.speed[direction]);
    }
    if (!rules.traits.forward.has(Trait::open) && !rules.traits.backward.has(Trait::open)) {
        if (ferry && !tagged_access(tags, profile, {})) tags.note("ferry that is not tagged as taking cars: left out");
        return std::nullopt;
    }
    if (ferry && tags.has("duration")) {
        rules.ferry_seconds = parse_duration(tags["duration"]);
        if (!rules.ferry_seconds) tags.note("ferry duration not understood: ignored");
    }
    if (tags.has("charge")) tags.note("charge on a way, not a booth: priced by the kilometre instead");
    return rules;
}

}  // namespace chemin

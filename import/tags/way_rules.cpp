#include "import/tags/way_rules.hpp"

#include "import/countries/laws.hpp"
#include "import/tags/access.hpp"
#include "import/tags/difficulty.hpp"
#include "import/tags/one_ways.hpp"
#include "import/tags/speeds.hpp"
#include "import/tags/vocabulary.hpp"

namespace chemin {
namespace {

/// The way's `highway`, or the one that it is walked like.
std::string_view highway_of(const Tags& tags) {
    if (tags.has("highway")) return tags["highway"];
    if (tags["railway"] == "platform" || tags["public_transport"] == "platform") return "platform";
    return tags["man_made"] == "pier" ? "footway" : "";
}

RoadClass class_of(std::string_view highway) {
    constexpr std::array<std::string_view, 5> kMainRoads{"motorway", "trunk", "primary", "secondary", "tertiary"};
    if (const auto road_class = named<RoadClass>(kMainRoads, cut(highway, '_').first)) return *road_class;
    if (highway == "service") return RoadClass::service;
    if (highway == "track") return RoadClass::track;
    const bool is_path = is_one_of(highway, {"path", "footway", "cycleway", "bridleway", "steps", "platform",
                                             "corridor", "elevator", "ladder", "via_ferrata"});
    return is_path ? RoadClass::path : RoadClass::street;
}

/// How the profile treats this kind of way anywhere, before any access tag.
Highway kind_of(const Tags& tags, const Profile& profile) {
    const bool motorised = profile.is("motor_vehicle");
    if (is_ferry(tags)) {
        // Most ferries take no cars, so a ferry is closed to them unless its tags say otherwise.
        const bool takes_cars = tags["route"] == "shuttle_train" || class_of(tags["ferry"]) < RoadClass::street ||
                                is_one_of(tags["ferry"], {"unclassified", "residential", "service"});
        return {profile.ferry_speed, profile.ferry_speed, 1, motorised && !takes_cars ? Access::no : Access::yes};
    }
    Highway kind = profile.highways.find(highway_of(tags))->second;
    if (motorised ? tags["service"] == "emergency_access" : tags["motorroad"] == "yes")
        kind = {kind.speed, kind.top_speed, kind.factor, Access::no};
    return kind;
}

Access access_in(const Country& country, const Tags& tags, const Profile& profile, const Highway& kind) {
    for (const std::string& mode : profile.modes) {
        if (const std::optional<Access> legal = legal_access(country, mode, tags["highway"]))
            return kind.is_local || kind.access == Access::push ? *legal : std::max(*legal, kind.access);
    }
    return kind.access;
}

bool closes_by_kind(Access by_default) { return by_default == Access::no || by_default == Access::push; }

Access access_without_conditions(const Tags& tags, const Profile& profile, Access by_default, std::string_view side) {
    const std::optional<TaggedAccess> tagged = tagged_access(tags, profile, side);
    if (!tagged) return by_default;
    return tagged->names_mode || !closes_by_kind(by_default) ? tagged->access : std::max(tagged->access, by_default);
}

Access access_along(const Tags& tags, const Profile& profile, Access by_default, std::string_view side) {
    if (by_default == Access::no && !tagged_access(tags, profile, side).value_or(TaggedAccess{}).names_mode)
        return Access::no;
    const Access access = access_without_conditions(tags, profile, by_default, side);
    return std::max(under_conditions(access, tags, profile, side), access_to_best_lane(tags, profile, side));
}

Traits shared_traits(const Tags& tags) {
    Traits traits;
    traits.set(Trait::ferry, is_ferry(tags));
    traits.set(Trait::motorway, tags["highway"].starts_with("motorway"));
    traits.set(Trait::ramp, tags["highway"].ends_with("_link"));
    traits.set(Trait::roundabout, is_one_of(tags["junction"], {"roundabout", "circular"}));
    traits.set(Trait::square, tags["area"] == "yes" || tags["type"] == "multipolygon");
    traits.set(Trait::unpaved, is_unpaved(tags));
    traits.set(Trait::tunnel, tags.has("tunnel") && !is_one_of(tags["tunnel"], {"no", "building_passage"}));
    return traits;
}

bool drives_on_left(const Tags& tags, const Country& country, const Profile& profile) {
    const bool usual = profile.drives_on_left.value_or(country.drives_on_left);
    const std::string_view own = tags["driving_side"];
    return own == "left" || (own != "right" && usual != (own == "opposite"));
}

/// `lanes` counts both directions of a two-way road, and any lane in its middle that they share for turning.
BothWays<std::uint8_t> mapped_lanes(const Tags& tags, const BothWays<Traits>& traits) {
    const auto count = [&](std::string_view part) {
        return std::clamp(parse_number<int>(tags.get({"lanes", part})).value_or(0), 0, 20);
    };
    const int all = count("") - count("both_ways");
    BothWays<std::uint8_t> lanes;
    for (const Direction direction : kDirections) {
        const int oncoming = count(side_name(opposite(direction)));
        const bool is_shared = oncoming == 0 && traits[opposite(direction)].has(Trait::open);
        const int rest = all <= 0 ? 0 : std::max(is_shared ? all / 2 : all - oncoming, 1);
        const int own = count(side_name(direction));
        if (traits[direction].has(Trait::open)) lanes[direction] = static_cast<std::uint8_t>(own > 0 ? own : rest);
    }
    return lanes;
}

/// Reads one way for one profile. `may_be_road` must hold.
class WayReader {
public:
    WayReader(const Tags& tags, const Country& country, const Profile& profile)
        : tags_{tags}, country_{country}, profile_{profile}, kind_{kind_of(tags, profile)}, is_ferry_{is_ferry(tags)} {}

    std::optional<WayRules> read() {
        const BothWays<Access> without_clock = read_access();
        const bool has_times = tags_.mentions(":conditional") || tags_.has("opening_hours") || tags_.mentions("_on");
        const BothWays<Access> access = has_times ? read_openings(without_clock) : without_clock;
        if (access.forward == Access::no && access.backward == Access::no) {
            if (is_ferry_ && !tagged_access(tags_, profile_, {}))
                tags_.remark("ferry that is not tagged as taking this vehicle: left out");
            return std::nullopt;
        }
        rules_.factor = kind_.factor;
        rules_.highway = named<HighwayId>(kHighwayNames, highway_of(tags_)).value_or(HighwayId{});
        rules_.road_class = class_of(highway_of(tags_));
        rules_.drives_on_left = drives_on_left(tags_, country_, profile_);
        rules_.is_bridge = !is_one_of(tags_["bridge"], {"", "no"});
        rules_.traits.forward = rules_.traits.backward = shared_traits(tags_);
        for (const Direction direction : kDirections)
            read_direction(direction, access[direction], without_clock[direction]);
        if (!profile_.capacities.empty() && tags_.mentions("lanes")) rules_.lanes = mapped_lanes(tags_, rules_.traits);
        if (is_ferry_ && tags_.has("duration")) {
            rules_.ferry_seconds = parse_duration(tags_["duration"]);
            if (!rules_.ferry_seconds) tags_.fault("ferry duration not understood: ignored", tags_["duration"]);
        }
        return rules_;
    }

private:
    BothWays<Access> read_access() {
        const Access by_default = access_in(country_, tags_, profile_, kind_);
        const Access by_difficulty = access_by_difficulty(tags_, profile_.difficulty);
        const std::optional<BothWays<bool>> allowed = allowed_directions(tags_, profile_);
        rules_.lacks_direction = !allowed;
        BothWays<Access> both;
        for (const Direction direction : kDirections) {
            Access access = access_along(tags_, profile_, by_default, side_name(direction));
            // Whoever pushes a bicycle is a pedestrian. Only on ways for walkers is that a way round a one-way.
            if (access <= Access::push && allowed && !(*allowed)[direction]) {
                const bool pushes =
                    (access == Access::push || kind_.access == Access::push) && walking_directions(tags_)[direction];
                access = pushes ? Access::push : Access::no;
            } else if (allowed && !(*allowed)[direction]) {
                access = Access::no;
            }
            both[direction] = std::max(access, by_difficulty);
        }
        return both;
    }

    /// Notes when each direction is open, and returns the best access that it ever has.
    BothWays<Access> read_openings(BothWays<Access> best) {
        const Access by_default = access_in(country_, tags_, profile_, kind_);
        const std::optional<BothWays<Schedule>> one_ways = directions_by_time(tags_, profile_);
        const std::optional<TimeCondition> ban_hours = hours_on(tags_);
        // A ferry's hours are those of its sailings, for which one waits.
        const std::optional<TimeCondition> shut_hours = is_ferry_ ? std::nullopt : closing_hours(tags_);
        for (const Direction direction : kDirections) {
            const std::string_view side = side_name(direction);
            const Access usual = access_without_conditions(tags_, profile_, by_default, side);
            std::vector<Schedule> all{openings_by_time(usual, closes_by_kind(by_default), tags_, profile_, side)};
            if (ban_hours && opening_for(usual) > opening_for(by_default)) {
                all.front().rules.push_back({*ban_hours, all.front().otherwise});
                all.front().otherwise = opening_for(by_default);
            }
            if (shut_hours) all.push_back({{{*shut_hours, value_of(Opening::closed)}}});
            if (one_ways && best[direction] != Access::push) all.push_back((*one_ways)[direction]);
            Access ever =
                std::max({access_to_best_lane(tags_, profile_, side), access_by_difficulty(tags_, profile_.difficulty),
                          usual == Access::push ? usual : Access::yes});
            for (const Schedule& openings : all) ever = std::max(ever, best_access(openings));
            std::erase_if(all, [](const Schedule& openings) { return !openings.varies(); });
            if (all.empty() || ever == Access::no) continue;
            best[direction] = std::min(best[direction], ever);
            rules_.openings[direction] = std::move(all);
        }
        return best;
    }

    void read_direction(Direction direction, Access access, Access without_clock) {
        const std::string_view side = side_name(direction);
        if (access != Access::no) rules_.limits[direction] = size_limits(tags_, profile_, side, !is_ferry_);
        if (opening_for(without_clock) > opening_for(access)) {
            auto& [always, through] = rules_.limits[direction];
            through = tighter(through, only_with_clock());
            if (without_clock == Access::no) always = tighter(always, only_with_clock());
        }
        if (access != Access::no && access != Access::push && !is_ferry_ && tags_.mentions(":conditional")) {
            Schedule paces = paces_by_time(tags_, country_, profile_, kind_, side);
            if (paces.varies()) rules_.paces[direction] = std::move(paces);
        }
        // A ferry's fare depends on more than the vehicle, so ferries are priced by the kilometre.
        if (access != Access::no && !is_ferry_)
            rules_.charge[direction] = mapped_charge(tags_, country_, profile_, side);
        const std::optional<Charge>& charge = rules_.charge[direction];
        const bool tolled =
            !is_one_of(specific_value(tags_, profile_, "toll", side), {"", "no"}) || (charge && charge->amount > 0);

        Traits& traits = rules_.traits[direction];
        traits.set(Trait::open, access != Access::no);
        traits.set(Trait::destination_only, access == Access::destination_only);
        traits.set(Trait::pushed, access == Access::push && !is_ferry_);
        traits.set(Trait::toll, tolled);
        traits.set(Trait::toll_per_km, tolled && !is_ferry_ && !charge);
        traits.set(Trait::limited, rules_.limits[direction].through != Size::unlimited() ||
                                       !rules_.openings[direction].empty() || rules_.paces[direction]);

        double& speed = rules_.speed[direction];
        speed = is_ferry_ ? kind_.speed : speed_along(tags_, country_, profile_, kind_, side);
        if (traits.has(Trait::pushed)) speed = std::clamp(profile_.pushing_speed, 1.0, speed);
    }

    const Tags& tags_;
    const Country& country_;
    const Profile& profile_;
    Highway kind_;
    bool is_ferry_;
    WayRules rules_;
};

}  // namespace

bool may_be_road(const Tags& tags, const Profile& profile) {
    if (is_ferry(tags)) return true;
    const auto kind = profile.highways.find(highway_of(tags));
    if (kind == profile.highways.end()) return false;
    const auto is_named = [&](const std::string& mode) { return tags.mentions(mode); };
    return kind->second.access != Access::no || kind->second.is_local || std::ranges::any_of(profile.modes, is_named);
}

std::optional<WayRules> read_way(const Tags& tags, const Country& country, const Profile& profile) {
    const bool is_impassable =
        tags["impassable"] == "yes" || (tags["smoothness"] == "impassable" && profile.is("vehicle"));
    if (profile.is("wheelchair") && stops_wheelchairs(tags)) return std::nullopt;
    if (is_impassable || !may_be_road(tags, profile)) return std::nullopt;
    return WayReader{tags, country, profile}.read();
}

}  // namespace chemin

#include "import/tags/node_rules.hpp"

#include "import/tags/access.hpp"
#include "import/tags/charges.hpp"
#include "import/tags/difficulty.hpp"
#include "import/tags/limits.hpp"

namespace chemin {
namespace {

bool is_door(const Tags& tags) {
    return tags.has("entrance") || tags.has("door") || tags.has("exit") || tags["highway"] == "elevator" ||
           tags["amenity"] == "parking_entrance" || tags["railway"] == "subway_entrance";
}

bool is_raised_kerb(const Tags& tags) {
    constexpr double kHighestToMount = 0.07;
    // At a crossing, the kerb lies beside the road.
    if (tags["barrier"] != "kerb" || tags["highway"] == "crossing") return false;
    if (tags.has("kerb") && tags["kerb"] != "yes") return is_one_of(tags["kerb"], {"raised", "regular", "normal"});
    return parse_limit(tags[tags.has("kerb:height") ? "kerb:height" : "height"], Dimension::height) > kHighestToMount;
}

/// What the kind of the node says, before its access tags.
Access access_by_kind(const Tags& tags, const Profile& profile) {
    const bool motorised = profile.is("motor_vehicle");
    if (is_one_of(tags["entrance"], {"emergency", "no"}) || tags["exit"] == "emergency") return Access::no;
    if (motorised && tags["highway"] == "elevator") return Access::no;
    if ((motorised || profile.is("wheelchair")) && is_raised_kerb(tags)) return Access::no;
    if (!tags.has("barrier")) return Access::yes;
    const auto known = profile.passes_barrier.find(lower_case(tags["barrier"]));
    if (known == profile.passes_barrier.end() && !tagged_access(tags, profile, {}))
        tags.fault("unknown kind of barrier: closed", tags["barrier"]);
    return known != profile.passes_barrier.end() && known->second ? Access::yes : Access::no;
}

/// Before any conditions. Nothing if the node is no barrier or door.
std::optional<Access> usual_access(const Tags& tags, const Profile& profile) {
    // On a crossing or a shop, access tags describe that feature, not the road through it.
    const bool is_other_feature =
        tags.has("highway") || tags.has("railway") || tags.has("crossing") || tags.has("amenity");
    if (is_other_feature && !tags.has("barrier") && !is_door(tags)) return std::nullopt;
    Access access = access_by_kind(tags, profile);
    if (const std::optional<TaggedAccess> tagged = tagged_access(tags, profile, {})) {
        // A plain `access` lowers no kerb, and a ban on others opens nothing.
        const bool opens = tagged->names_mode || (tags.has("access") && !is_raised_kerb(tags));
        access = opens ? tagged->access : std::max(access, tagged->access);
    }
    if (profile.is("wheelchair") && stops_wheelchairs(tags)) return Access::no;
    return tags["locked"] == "yes" ? std::max(access, Access::destination_only) : access;
}

void read_node_access(const Tags& tags, const Profile& profile, NodeRules& rules) {
    const std::optional<Access> usual = usual_access(tags, profile);
    if (!usual) return;
    const Access without_clock = rules.access = under_conditions(*usual, tags, profile, {});
    Schedule openings = openings_by_time(*usual, false, tags, profile, {});
    if (const auto shut = tags.has("barrier") || is_door(tags) ? closing_hours(tags) : std::nullopt)
        openings.rules.insert(openings.rules.begin(), {*shut, value_of(Opening::closed)});
    if (!openings.varies()) return;
    rules.access = std::min(without_clock, best_access(openings));
    rules.openings = std::move(openings);
    if (without_clock == Access::no) rules.limit = only_with_clock();
    rules.is_ends_only_without_clock = without_clock == Access::destination_only && rules.access < without_clock;
}

std::optional<Money> booth_charge(const Tags& tags, const Country& country, const Profile& profile) {
    const bool is_booth =
        tags["highway"] == "toll_gantry" || tags.mentions("toll") || (tags.has("barrier") && !tags.has("amenity"));
    const std::optional<Charge> charge = is_booth ? mapped_charge(tags, country, profile, {}) : std::nullopt;
    if (charge && charge->is_per_km) tags.remark("charge by the kilometre on a booth: ignored");
    return charge && !charge->is_per_km ? std::optional{Money::nearest(charge->amount)} : std::nullopt;
}

}  // namespace

NodeRules read_node(const Tags& tags, const Country& country, const Profile& profile) {
    NodeRules rules{.charge = booth_charge(tags, country, profile)};
    read_node_access(tags, profile, rules);
    // A node has no direction, so the lower limit counts for both.
    for (const Direction direction : kDirections)
        rules.limit =
            tighter(rules.limit,
                    size_limits(tags, profile, side_name(direction), tags.has("barrier") || is_door(tags)).through);
    if (tags["highway"] == "traffic_signals" && profile.turns.traffic_light > 0) {
        const std::string_view facing =
            tags[tags.has("traffic_signals:direction") ? "traffic_signals:direction" : "direction"];
        rules.traffic_light = {facing != "backward", facing != "forward"};
    }
    if (tags["highway"] == "stop") rules.stop_sign = {tags["direction"] != "backward", tags["direction"] != "forward"};
    rules.is_crossing = (tags["highway"] == "crossing" && !is_one_of(tags["crossing"], {"no", "unmarked"})) ||
                        tags["railway"] == "level_crossing" || !is_one_of(tags["traffic_calming"], {"", "no"});
    rules.allows_u_turn =
        profile.is("vehicle") && is_one_of(tags["highway"], {"mini_roundabout", "turning_circle", "turning_loop"});
    return rules;
}

}  // namespace chemin

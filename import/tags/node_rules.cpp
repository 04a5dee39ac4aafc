#include "import/tags/node_rules.hpp"

#include "import/tags/access.hpp"
#include "import/tags/values.hpp"

namespace chemin {
namespace {

Access barrier_access(const Tags& tags, const Profile& profile) {
    // On a crossing or a shop, access tags describe that feature, not the road through it.
    const bool has_barrier = tags.has("barrier");
    if (!has_barrier && (tags.has("highway") || tags.has("railway") || tags.has("crossing") || tags.has("amenity"))) {
        return Access::yes;
    }
    const auto known = profile.passes_barrier.find(lower_case(tags["barrier"]));
    const bool is_known = known != profile.passes_barrier.end();
    Access access = !has_barrier || (is_known && known->second) ? Access::yes : Access::no;
    if (const std::optional<TaggedAccess> tagged = tagged_access(tags, profile, {})) {
        access = tagged->access;
    } else if (has_barrier && !is_known) {
        tags.note("unknown kind of barrier: closed");
    }
    if (access < Access::destination_only && (tags["locked"] == "yes" || is_closed_at_times(tags, profile, {}))) {
        return Access::destination_only;
    }
    return access;
}

std::optional<Money> booth_charge(const Tags& tags, const Profile& profile) {
    const std::string_view toll = specific_value(tags, profile, "toll", {});
    const std::string_view value = specific_value(tags, profile, "charge", {});
    const bool is_booth = tags["barrier"] == "toll_booth" || tags["highway"] == "toll_gantry" || toll == "yes";
    if (!is_booth || toll == "no" || value.empty()) return std::nullopt;
    const std::optional<double> amount = parse_charge(value, profile.vehicle.currency(), profile.modes);
    if (!amount) tags.note("charge not understood, or not for this currency and vehicle: ignored");
    return amount ? std::optional{Money::nearest(*amount)} : std::nullopt;
}

}  // namespace

NodeRules read_node(const Tags& tags, const Profile& profile) {
    NodeRules rules{barrier_access(tags, profile), size_limit(tags, profile), booth_charge(tags, profile), {}};
    if (!profile.vehicle.size.fits(rules.limit)) rules.access = Access::no;
    if (tags["highway"] == "traffic_signals" && profile.turns.traffic_light > 0) {
        const std::string_view facing =
            tags[tags.has("traffic_signals:direction") ? "traffic_signals:direction" : "direction"];
        rules.traffic_light = {facing != "backward", facing != "forward"};
    }
    return rules;
}

}  // namespace chemin

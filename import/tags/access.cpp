#include "import/tags/access.hpp"

#include "import/tags/vocabulary.hpp"

namespace chemin {
namespace {

std::optional<Access> read_access_word(std::string_view word, const Profile& profile) {
    if (is_one_of(word,
                  {"yes", "permissive", "designated", "official", "public", "discouraged", "optional_sidepath"})) {
        return Access::yes;
    }
    if (is_one_of(word, {"destination", "private", "customers", "delivery", "permit", "residents", "employees",
                         "visitors"})) {
        return Access::destination_only;
    }
    if (word == "dismount") return profile.pushing_speed > 0 ? Access::push : Access::no;
    if (profile.is(word) || (word == "limited" && profile.is("wheelchair"))) return Access::yes;
    if (is_one_of(word, {"no", "use_sidepath", "separate"}) || is_among(word, known_modes())) return Access::no;
    return std::nullopt;
}

/// A list names several groups that may pass, so its most permissive word counts.
std::optional<Access> read_access(std::string_view value, const Tags& tags, const Profile& profile) {
    if (value.empty()) return std::nullopt;
    std::optional<Access> best;
    const std::string lower = lower_case(value);
    for (const std::string_view word : split(lower, ';')) {
        if (is_one_of(trim(word), {"", "unknown"})) continue;
        const std::optional<Access> access = read_access_word(trim(word), profile);
        if (!access) tags.fault("access value not understood: used only to start or end a route", value);
        best = std::min(access.value_or(Access::destination_only), best.value_or(Access::no));
    }
    return best;
}

std::optional<Access> access_of_mode(const Tags& tags, const Profile& profile, std::string_view mode,
                                     std::string_view side) {
    for (const std::string_view prefix : {"", "access"}) {
        for (const std::string_view value : {tags.get({prefix, mode, side}), tags.get({prefix, mode})}) {
            if (const std::optional<Access> access = read_access(value, tags, profile)) return access;
        }
    }
    return std::nullopt;
}

/// Calls `visit(mode)` for the modes whose tags may forbid the vehicle something, from the most specific up to plain
/// `access`. It stops after the first of the vehicle's own that has a plain tag, which overrides all more general ones.
void for_each_binding_mode(const Tags& tags, const Profile& profile, std::string_view side, auto visit) {
    for (const std::string& mode : profile.binding_modes) {
        visit(mode);
        if (profile.is(mode) && (tags.has(mode) || !tags.get({mode, side}).empty())) return;
    }
    visit("access");
}

/// The values of `key:lanes` for one direction, one for each lane. Empty if there is no such tag.
std::vector<std::string_view> lane_values(const Tags& tags, std::string_view key, std::string_view side) {
    std::string_view value = tags.get({key, "lanes", side});
    if (value.empty()) value = tags.get({key, "lanes"});
    return value.empty() ? std::vector<std::string_view>{} : split(value, '|');
}

bool is_seasonal(const Tags& tags) {
    const auto is_set = [&](std::string_view key) { return !is_one_of(tags[key], {"", "no"}); };
    return is_set("ice_road") || is_set("winter_road") || is_set("seasonal");
}

bool is_reserved_for(std::string_view mode, const Tags& tags, std::string_view side) {
    const std::vector<std::string_view> lanes = lane_values(tags, mode, side);
    if (lanes.empty()) return mode == "hov" && tags["hov"] == "designated";
    // Mappers often list only the reserved lanes, so the list must be as long as the road is wide.
    const std::string_view count =
        tags.get({"lanes", tags.get({mode, "lanes", side}).empty() || !tags.mentions("lanes:forward") ? "" : side});
    const bool lists_all = count.empty() ? mode == "hov" : parse_number<std::size_t>(count) <= lanes.size();
    return lists_all && std::ranges::all_of(lanes, [](std::string_view lane) { return trim(lane) == "designated"; });
}

}  // namespace

std::string_view specific_value(const Tags& tags, const Profile& profile, std::string_view key, std::string_view side,
                                std::string_view suffix) {
    if (!tags.mentions(key)) return {};
    const auto for_mode = [&](std::string_view mode) {
        const std::string_view specific = tags.get({key, mode, side, suffix});
        return specific.empty() ? tags.get({key, mode, suffix}) : specific;
    };
    for (const std::string& mode : profile.modes) {
        if (const std::string_view value = for_mode(mode); !value.empty()) return value;
    }
    return for_mode({});
}

std::optional<TaggedAccess> tagged_access(const Tags& tags, const Profile& profile, std::string_view side) {
    Access ban = Access::yes;
    for (const std::string& mode : profile.binding_modes) {
        const std::optional<Access> access =
            tags.mentions(mode) ? access_of_mode(tags, profile, mode, side) : std::nullopt;
        if (access && profile.is(mode)) return {{std::max(*access, ban), true}};
        ban = std::max(ban, access.value_or(ban));
    }
    if (const auto access = access_of_mode(tags, profile, "access", side)) return {{std::max(*access, ban), false}};
    return ban > Access::yes ? std::optional{TaggedAccess{ban, false}} : std::nullopt;
}

Access access_to_best_lane(const Tags& tags, const Profile& profile, std::string_view side) {
    if (!profile.is("motor_vehicle") || !(tags.mentions(":lanes") || tags.has("hov"))) return Access::yes;
    Access worst = Access::yes;
    bool reaches_access = false;
    for_each_binding_mode(tags, profile, side, [&](std::string_view mode) {
        reaches_access = mode == "access";
        std::optional<Access> best;
        for (const std::string_view lane : lane_values(tags, mode, side))
            best = std::min(read_access_word(trim(lane), profile).value_or(Access::yes), best.value_or(Access::no));
        worst = std::max(worst, best.value_or(worst));
    });
    const bool is_bus = profile.is("bus") || profile.is("psv");
    const bool is_reserved = (!profile.is("hov") && !is_bus && is_reserved_for("hov", tags, side)) ||
                             (!is_bus && (is_reserved_for("bus", tags, side) || is_reserved_for("psv", tags, side)));
    return is_reserved && reaches_access ? Access::no : worst;
}

bool is_lane_closed(const Tags& tags, const Profile& profile, std::string_view side, LanePlace lane) {
    const auto value_for = [&](std::string_view mode) {
        const std::vector<std::string_view> values = lane_values(tags, mode, side);
        return values.size() == lane.count ? trim(values[lane.index]) : "";
    };
    for (const std::string& mode : profile.modes) {
        if (const std::optional<Access> access = read_access_word(value_for(mode), profile))
            return access == Access::no;
    }
    const auto is_for_others = [&](std::string_view mode) {
        return !profile.is(mode) && value_for(mode) == "designated";
    };
    return value_for("access") == "no" || is_for_others("bicycle") ||
           (!lane.has_turn_arrow && !profile.is("bus") && !profile.is("psv") &&
            std::ranges::any_of(std::array{"bus", "psv", "hov"}, is_for_others));
}

std::vector<ConditionalAccess> conditional_access(const Tags& tags, const Profile& profile, std::string_view side) {
    std::vector<ConditionalAccess> all;
    if (!tags.mentions(":conditional")) return all;
    for_each_binding_mode(tags, profile, side, [&](std::string_view mode) {
        for (const std::string_view value : {tags.get({mode, side, "conditional"}), tags.get({mode, "conditional"})}) {
            const std::vector<Conditional> parts = parse_conditional(value);
            for (const Conditional& part : std::vector(parts.rbegin(), parts.rend())) {
                if (const std::optional<Access> access = read_access(part.value, tags, profile))
                    all.push_back({*access, part.condition, mode});
            }
        }
    });
    return all;
}

bool excepts_destination(std::span<const ConditionalAccess> rules) {
    return std::ranges::any_of(rules, [](const ConditionalAccess& rule) {
        return rule.access != Access::no && means_destination(rule.condition);
    });
}

Access under_conditions(Access usual, const Tags& tags, const Profile& profile, std::string_view side) {
    const std::vector<ConditionalAccess> rules = conditional_access(tags, profile, side);
    if (usual >= Access::destination_only) return excepts_destination(rules) ? Access::destination_only : usual;
    const auto closes = [&](const ConditionalAccess& rule) {
        return rule.access >= Access::destination_only && !has_ended(rule.condition) &&
               (!parse_size_condition(rule.condition) || binds_size_at_times(rule.condition, profile));
    };
    if (std::ranges::none_of(rules, closes) && !is_seasonal(tags)) return usual;
    tags.remark("closed at times: without a time, used only to start or end a route");
    return Access::destination_only;
}

Schedule openings_by_time(Access usual, bool is_closed_by_kind, const Tags& tags, const Profile& profile,
                          std::string_view side) {
    const std::vector<ConditionalAccess> rules = conditional_access(tags, profile, side);
    if (usual == Access::no && excepts_destination(rules)) usual = Access::destination_only;
    Schedule openings{.otherwise = opening_for(usual)};
    bool may_close_unseen = false;
    for (const auto& [access, text, mode] : rules) {
        if (parse_size_condition(text) && !binds_size_at_times(text, profile)) continue;
        const bool forbids = opening_for(access) > openings.otherwise;
        const std::optional<TimeCondition> condition =
            judged_condition(text, tags, forbids ? Doubt::holds : Doubt::fails);
        may_close_unseen |= !condition && access >= Access::destination_only;
        const bool may_permit = profile.is(mode) || (mode == "access" && !is_closed_by_kind);
        if (condition && (may_permit || forbids)) openings.rules.push_back({*condition, opening_for(access)});
    }
    // Conditions by time say when the season is.
    if (may_close_unseen || (openings.rules.empty() && is_seasonal(tags))) {
        openings.otherwise = std::max(openings.otherwise, value_of(Opening::ends_only));
        for (Schedule::Rule& rule : openings.rules) rule.value = std::max(rule.value, value_of(Opening::ends_only));
    }
    return openings;
}

std::optional<TimeCondition> judged_condition(std::string_view condition, const Tags& tags, Doubt doubt) {
    std::optional<TimeCondition> parsed = parse_time_condition(condition, doubt);
    if (!parsed && !means_destination(condition) && !parse_size_condition(condition))
        tags.remark("condition that a clock cannot judge: read with caution");
    return parsed;
}

bool binds_size_at_times(std::string_view condition, const Profile& profile) {
    const std::optional<SizeCondition> size = parse_size_condition(condition);
    return size && profile.size[size->dimension] > size->most && parse_time_condition(condition, Doubt::holds);
}

}  // namespace chemin

#include "import/tags/access.hpp"

#include "import/tags/values.hpp"

namespace chemin {
namespace {

std::optional<Access> read_access_word(std::string_view word, const Tags& tags, const Profile& profile) {
    if (word.empty() || word == "unknown") return std::nullopt;
    if (is_one_of(word,
                  {"yes", "permissive", "designated", "official", "public", "discouraged", "optional_sidepath"})) {
        return Access::yes;
    }
    if (is_one_of(word, {"destination", "private", "customers", "delivery", "permit", "residents"})) {
        return Access::destination_only;
    }
    if (word == "dismount") return profile.pushing_speed > 0 ? Access::push : Access::no;
    if (profile.is(word)) return Access::yes;
    if (is_one_of(word, {"no", "agricultural", "forestry", "emergency", "military", "psv", "bus", "taxi",
                         "use_sidepath", "foot", "bicycle", "hgv", "motorcar"})) {
        return Access::no;
    }
    tags.note("access value not understood: used only to start or end a route");
    return Access::destination_only;
}

/// A list names several groups that may pass, so its most permissive word counts.
std::optional<Access> read_access(std::string_view value, const Tags& tags, const Profile& profile) {
    if (value.empty()) return std::nullopt;
    std::optional<Access> best;
    const std::string lower = lower_case(value);
    for (const std::string_view word : split(lower, ';')) {
        if (const auto access = read_access_word(trim(word), tags, profile))
            best = std::min(*access, best.value_or(*access));
    }
    return best;
}

/// The conditions under which conditional tags forbid through traffic. A plain tag for a specific mode overrides the
/// conditional tags of more general modes.
std::vector<std::string_view> closing_conditions(const Tags& tags, const Profile& profile, std::string_view side) {
    std::vector<std::string_view> conditions;
    if (!tags.mentions(":conditional")) return conditions;
    const auto gather = [&](std::string_view mode) {
        for (const std::string_view value : {tags.get({mode, side, "conditional"}), tags.get({mode, "conditional"})}) {
            for (const Conditional& part : parse_conditional(value)) {
                if (read_access(part.value, tags, profile) >= Access::destination_only)
                    conditions.push_back(part.condition);
            }
        }
        return tags.has(mode) || !tags.get({mode, side}).empty();
    };
    if (std::ranges::none_of(profile.modes, gather)) gather("access");
    return conditions;
}

std::optional<BothWays<bool>> read_oneway_word(std::string_view word) {
    if (is_one_of(word, {"yes", "true", "1"})) return {{true, false}};
    if (is_one_of(word, {"-1", "reverse"})) return {{false, true}};
    if (is_one_of(word, {"no", "false", "0", "alternating"})) return {{true, true}};
    if (word == "reversible") return {{false, false}};
    return std::nullopt;
}

/// Merging ways in an editor leaves lists such as `yes;no`, of which the strictest value counts. Returns nothing for an
/// unknown word, or for a contradiction such as `yes;-1`.
std::optional<BothWays<bool>> read_oneway(std::string_view value) {
    const std::string list = lower_case(value);
    BothWays<bool> allowed{true, true};
    for (const std::string_view word : split(list, ';')) {
        const auto own = read_oneway_word(trim(word));
        if (!own || (!own->forward && !own->backward)) return own;
        allowed = {allowed.forward && own->forward, allowed.backward && own->backward};
    }
    return allowed.forward || allowed.backward ? std::optional{allowed} : std::nullopt;
}

bool has_contraflow_for_bicycles(const Tags& tags) {
    const std::string_view against = tags["oneway"] == "-1" ? "yes" : "-1";
    const auto on_side = [&](std::string_view side) {
        return tags.get({"cycleway", side}).starts_with("opposite") ||
               is_one_of(tags.get({"cycleway", side, "oneway"}), {against, "no"});
    };
    return on_side("") || on_side("left") || on_side("right") || on_side("both");
}

BothWays<bool> implied_directions(const Tags& tags) {
    return {true, !is_one_of(tags["junction"], {"roundabout", "circular"}) && tags["highway"] != "motorway"};
}

void lower_limit(Size& limit, Dimension dimension, double most) {
    if (most < limit[dimension]) limit.set(dimension, std::max(most, 0.0));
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
    const auto under = [&](std::string_view prefix, std::string_view mode) {
        const std::optional<Access> specific = read_access(tags.get({prefix, mode, side}), tags, profile);
        return specific ? specific : read_access(tags.get({prefix, mode}), tags, profile);
    };
    for (const std::string& mode : profile.modes) {
        if (const auto access = under({}, mode)) return {{*access, true}};
        if (const auto access = under("access", mode)) return {{*access, true}};
    }
    if (const auto access = under({}, "access")) return {{*access, false}};
    return std::nullopt;
}

bool is_closed_at_times(const Tags& tags, const Profile& profile, std::string_view side) {
    const bool closed = std::ranges::any_of(closing_conditions(tags, profile, side), [](std::string_view condition) {
        return !parse_size_condition(condition);
    });
    if (closed) tags.note("closed at times: used only to start or end a route");
    return closed;
}

std::optional<BothWays<bool>> allowed_directions(const Tags& tags, const Profile& profile) {
    const bool is_vehicle = profile.is("vehicle");
    const auto value_under = [&](std::string_view suffix) {
        const std::string_view value = specific_value(tags, profile, "oneway", {}, suffix);
        const bool is_general = value.data() == tags.get({"oneway", suffix}).data();
        return std::pair{is_general && !is_vehicle ? std::string_view{} : value, is_general};
    };

    const auto [value, is_general] = value_under({});
    if (is_general && profile.is("bicycle") && has_contraflow_for_bicycles(tags)) return {{true, true}};
    BothWays<bool> allowed = is_vehicle ? implied_directions(tags) : BothWays<bool>{true, true};
    if (const auto tagged = read_oneway(value)) {
        allowed = *tagged;
    } else if (!value.empty() && value != "unknown") {
        return std::nullopt;
    }

    const auto [conditional, is_general_conditional] = value_under("conditional");
    if (!is_general && is_general_conditional) return allowed;
    for (const Conditional& part : parse_conditional(conditional)) {
        const BothWays<bool> at_times = read_oneway(part.value).value_or(allowed);
        allowed = {allowed.forward && at_times.forward, allowed.backward && at_times.backward};
    }
    return allowed;
}

Size size_limit(const Tags& tags, const Profile& profile) {
    constexpr std::array<std::pair<std::string_view, Dimension>, 9> kKeys{{
        {"maxheight", Dimension::height},
        {"maxheight:physical", Dimension::height},
        {"maxwidth", Dimension::width},
        {"maxwidth:physical", Dimension::width},
        {"maxlength", Dimension::length},
        {"maxweight", Dimension::weight},
        {"maxweightrating", Dimension::weight},
        {"maxgcweight", Dimension::weight},
        {"maxgcweightrating", Dimension::weight},
    }};
    Size limit = Size::unlimited();
    if (!tags.mentions("max") && !tags.mentions(":conditional")) return limit;
    const auto apply = [&](std::string_view value, Dimension dimension) {
        if (const std::optional<double> most = parse_limit(value, dimension)) {
            lower_limit(limit, dimension, *most);
        } else if (!value.empty()) {
            tags.note("size or weight limit not understood: ignored");
        }
    };
    for (const std::string_view side : {"forward", "backward"}) {
        for (const auto& [key, dimension] : kKeys) {
            if (!tags.mentions(key)) continue;
            apply(specific_value(tags, profile, key, side), dimension);
            for (const Conditional& part : parse_conditional(specific_value(tags, profile, key, side, "conditional"))) {
                apply(part.value, dimension);
            }
        }
        for (const std::string_view condition : closing_conditions(tags, profile, side)) {
            if (const auto size = parse_size_condition(condition)) lower_limit(limit, size->dimension, size->most);
        }
    }
    if (profile.is("hgv") && tags.has("maxaxleload")) tags.note("axle load limit: ignored");
    return limit;
}

}  // namespace chemin

#include "import/tags/one_ways.hpp"

#include "import/tags/access.hpp"
#include "import/tags/vocabulary.hpp"

namespace chemin {
namespace {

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

/// A track that is drawn as a way of its own says nothing of the carriageway.
bool has_contraflow_for_bicycles(const Tags& tags) {
    const std::string_view against = tags["oneway"] == "-1" ? "yes" : "-1";
    const auto on_side = [&](std::string_view side) {
        std::string_view kind = tags.get({"cycleway", side});
        if (kind.empty()) kind = tags[tags.has("cycleway:both") ? "cycleway:both" : "cycleway"];
        return kind.starts_with("opposite") || (!is_one_of(kind, {"separate", "no", "none"}) &&
                                                is_one_of(tags.get({"cycleway", side, "oneway"}), {against, "no"}));
    };
    return on_side("") || on_side("left") || on_side("right") || on_side("both");
}

/// Elsewhere a plain `oneway` is for vehicles alone.
bool is_one_way_for_walkers(const Tags& tags) {
    return is_ferry(tags) || !is_one_of(tags["conveying"], {"", "no"}) ||
           is_one_of(tags["highway"], {"steps", "via_ferrata", "ladder"});
}

BothWays<bool> implied_directions(const Tags& tags, bool is_vehicle) {
    const bool is_implied = is_one_of(tags["junction"], {"roundabout", "circular"}) || tags["highway"] == "motorway";
    return {tags["conveying"] != "backward", tags["conveying"] != "forward" && !(is_vehicle && is_implied)};
}

BothWays<bool> in_both(BothWays<bool> a, BothWays<bool> b) {
    return {a.forward && b.forward, a.backward && b.backward};
}

/// Applies what a general `oneway` leaves open: `bicycle:backward=yes`, and `oneway:motorcar=yes` for a lorry.
BothWays<bool> with_exceptions(BothWays<bool> allowed, const Tags& tags, const Profile& profile) {
    for (const std::string& mode : profile.binding_modes) {
        if (!tags.mentions(mode)) continue;
        if (!profile.is(mode)) {
            allowed = in_both(allowed, read_oneway(tags.get({"oneway", mode})).value_or(allowed));
            continue;
        }
        for (const Direction direction : kDirections)
            allowed[direction] |=
                is_one_of(tags.get({mode, side_name(direction)}), {"yes", "designated", "permissive"});
    }
    return allowed;
}

/// Each part of a conditional tag forbids what it does at all times, unless `is_left_out(condition, directions)`.
std::optional<BothWays<bool>> read_directions(const Tags& tags, const Profile& profile, auto is_left_out) {
    const bool is_vehicle = profile.is("vehicle");
    const auto value_under = [&](std::string_view suffix) {
        const std::string_view value = specific_value(tags, profile, "oneway", {}, suffix);
        const bool is_general = value.empty() || value.data() == tags.get({"oneway", suffix}).data();
        const bool is_for_others = is_general && !value.empty() && !is_vehicle && !is_one_way_for_walkers(tags);
        return std::pair{is_for_others ? std::string_view{} : value, is_general};
    };

    const auto [value, is_general] = value_under({});
    if (is_general && profile.is("bicycle") && has_contraflow_for_bicycles(tags)) return {{true, true}};
    BothWays<bool> allowed = implied_directions(tags, is_vehicle);
    if (const auto tagged = read_oneway(value)) {
        allowed = *tagged;
    } else if (!value.empty() && value != "unknown") {
        return std::nullopt;
    }

    const auto [conditional, is_general_conditional] = value_under("conditional");
    if (!is_general && is_general_conditional) return allowed;
    for (const Conditional& part : parse_conditional(conditional)) {
        const std::optional<BothWays<bool>> meanwhile = read_oneway(part.value);
        if (meanwhile &&
            !is_left_out(part.condition, is_general ? with_exceptions(*meanwhile, tags, profile) : *meanwhile))
            allowed = in_both(allowed, *meanwhile);
    }
    return is_general ? with_exceptions(allowed, tags, profile) : allowed;
}

}  // namespace

std::optional<BothWays<bool>> allowed_directions(const Tags& tags, const Profile& profile) {
    return read_directions(tags, profile,
                           [](std::string_view condition, BothWays<bool>) { return has_ended(condition); });
}

std::optional<BothWays<Schedule>> directions_by_time(const Tags& tags, const Profile& profile) {
    const auto opening = [](bool is_open) { return value_of(is_open ? Opening::open : Opening::closed); };
    BothWays<Schedule> schedules;
    BothWays<bool> unjudged{true, true};
    const auto otherwise = read_directions(tags, profile, [&](std::string_view text, BothWays<bool> allowed) {
        const std::optional<TimeCondition> may_hold = judged_condition(text, tags, Doubt::holds);
        if (!may_hold) unjudged = in_both(unjudged, allowed);
        for (const Direction direction : kDirections) {
            auto& rules = schedules[direction].rules;
            if (const auto condition = allowed[direction] ? parse_time_condition(text, Doubt::fails) : may_hold)
                rules.insert(rules.begin(), {*condition, opening(allowed[direction])});
        }
        return may_hold.has_value();
    });
    if (!otherwise) return std::nullopt;
    for (const Direction direction : kDirections) {
        schedules[direction].otherwise = opening((*otherwise)[direction]);
        if (!unjudged[direction]) schedules[direction].rules.clear();
    }
    return schedules;
}

BothWays<bool> walking_directions(const Tags& tags) {
    static const Profile walker{.modes{"foot"}, .binding_modes{"foot"}};
    return allowed_directions(tags, walker).value_or(BothWays<bool>{true, true});
}

}  // namespace chemin

#include "import/roads/restrictions.hpp"

#include <cassert>

#include "import/tags/access.hpp"
#include "support/sorted.hpp"

namespace chemin {
namespace {

/// Far above any real restriction. An `only_*` makes bans whose total size grows with the square of this.
constexpr std::size_t kMaxViaEdges = 1000;

/// A kind of restriction, such as `no_left_turn`, and when it closes its turn.
struct TimedKind {
    std::string name;
    Schedule openings{.otherwise = value_of(Opening::closed)};
};

/// The kinds that one mode's tags give. A condition that cannot be judged always forbids, and never permits.
std::vector<TimedKind> kinds_for(std::string_view mode, const Tags& tags, const Profile& profile) {
    const auto close = value_of(Opening::closed);
    const auto open = value_of(Opening::open);
    std::vector<TimedKind> kinds;
    const std::string_view plain = tags.get({"restriction", mode});
    if (!plain.empty()) kinds.push_back({lower_case(plain)});
    if (const std::optional<TimeCondition> hours = hours_on(tags); hours && !plain.empty())
        kinds.back().openings = {{{*hours, close}}, open};
    for (const Conditional& part : parse_conditional(tags.get({"restriction", mode, "conditional"}))) {
        const std::optional<SizeCondition> size = parse_size_condition(part.condition);
        if (size && !profile.is("hgv") && profile.size[size->dimension] <= size->most) continue;
        if (has_ended(part.condition)) continue;
        TimedKind kind{lower_case(part.value)};
        const std::optional<TimeCondition> condition =
            judged_condition(part.condition, tags, kind.name == "none" ? Doubt::fails : Doubt::holds);
        if (condition && kind.name == "none") {
            for (TimedKind& earlier : kinds)
                earlier.openings.rules.insert(earlier.openings.rules.begin(), {*condition, open});
        } else if (condition) {
            kind.openings = {{{*condition, close}}, open};
        }
        kinds.push_back(std::move(kind));
    }
    return kinds;
}

/// The kinds of restriction that apply to the vehicle, always or at some times.
std::vector<TimedKind> applicable_kinds(const Tags& tags, const Profile& profile) {
    std::string exceptions = lower_case(tags["except"]);
    std::ranges::replace(exceptions, ',', ';');
    for (const std::string_view mode : split(exceptions, ';')) {
        if (profile.is(trim(mode))) return {};
    }
    std::vector<TimedKind> kinds;
    const auto gather = [&](std::string_view mode) { return !(kinds = kinds_for(mode, tags, profile)).empty(); };
    const std::string_view type_mode = cut(tags["type"], ':').second;
    if (std::ranges::none_of(profile.binding_modes, gather) &&
        std::ranges::count(profile.binding_modes, type_mode.empty() ? "vehicle" : type_mode) > 0)
        gather({});
    std::erase_if(kinds, [](const TimedKind& kind) { return kind.name == "none" || kind.name.ends_with("_on_red"); });
    return kinds;
}

/// Whether a turn of `angle` degrees fits the direction that `kind` names. True if it names none.
bool matches_turn(std::string_view kind, int angle) {
    if (kind.ends_with("left_turn")) return angle < -20 && angle > -175;
    if (kind.ends_with("right_turn")) return angle > 20 && angle < 175;
    if (kind.ends_with("straight_on")) return std::abs(angle) <= 45;
    return !kind.ends_with("u_turn") || std::abs(angle) >= 135;
}

/// The members of a restriction that the vehicle can use.
struct Members {
    std::vector<WayIndex> from;
    std::vector<WayIndex> via_ways;
    std::vector<WayIndex> to;
    std::vector<OsmId> via_nodes;
};

class BanFinder {
public:
    BanFinder(const Extract& extract, const Layout& layout)
        : extract_{extract}, layout_{layout}, roads_{layout.roads} {}

    std::vector<Ban> bans;

    void add(const Extract::Relation& relation, const Tags& tags, std::string_view kind) {
        const bool only = kind.starts_with("only_");
        if (!only && !kind.starts_with("no_")) return tags.fault("restriction of an unknown kind: ignored", kind);
        const std::optional<Members> members = read_members(relation, tags);
        if (!members) return;

        std::vector<Ban> paths;
        bool is_joined = false;
        bool can_be_entered = false;
        for (const WayIndex from : members->from) {
            for (const WayIndex to : members->to) {
                std::vector<Ban> found = paths_between(from, *members, to);
                is_joined |= !found.empty();
                can_be_entered |=
                    std::ranges::any_of(found, [&](const Ban& path) { return roads_.is_open(path.front()); });
                std::erase_if(found, [&](const Ban& path) { return !is_open(path); });
                // Several paths fit if a way runs through the via point instead of ending there.
                const auto has_other_ends = [&](const Ban& path) {
                    return path.front() != found[0].front() || path.back() != found[0].back();
                };
                const bool is_ambiguous = std::ranges::any_of(found, has_other_ends);
                std::erase_if(found,
                              [&](const Ban& path) { return is_ambiguous && !matches_turn(kind, angle_of(path)); });
                if (is_ambiguous && found.empty())
                    return tags.fault(
                        "restriction whose ways run on through its via, in no direction that it names: ignored");
                paths.insert(paths.end(), found.begin(), found.end());
            }
        }
        if (!is_joined) return tags.fault("restriction whose members do not join: ignored");
        if (paths.empty() && only && can_be_entered)
            return tags.fault("restriction that sends traffic against a one-way: ignored");
        if (paths.empty()) return tags.remark("restriction that one-ways enforce already");
        tags.remark("restriction applied");
        if (only) return ban_deviations(paths);
        bans.insert(bans.end(), paths.begin(), paths.end());
    }

private:
    /// Notes why, if the restriction cannot apply.
    std::optional<Members> read_members(const Extract::Relation& relation, const Tags& tags) const {
        Members usable;
        ByName<std::size_t> listed;
        bool lacks_way = false;
        for (const auto& [object, given_role] : relation.members) {
            const std::string role = lower_case(trim(given_role));
            if (object.type == OsmType::node && role == "via") usable.via_nodes.push_back(object.id);
            if (object.type != OsmType::way || !is_one_of(role, {"from", "via", "to"})) continue;
            ++listed[role];
            const WayIndex way = extract_.find_way(object.id);
            lacks_way |= way.valid() ? !extract_.place_of(extract_.ways[way])
                                     : !std::ranges::binary_search(extract_.unused_highways, object.id);
            if (way.valid() && !layout_.edges_of_way[way].empty())
                (role == "from" ? usable.from : role == "to" ? usable.to : usable.via_ways).push_back(way);
        }
        if (listed["from"] == 0 || listed["to"] == 0 || (usable.via_nodes.size() > 1 && listed["via"] == 0)) {
            tags.fault("restriction without from, via and to: ignored");
        } else if (!usable.from.empty() && !usable.to.empty() && usable.via_ways.size() == listed["via"]) {
            return usable;
        } else if (lacks_way) {
            tags.fault("restriction on a way that is not in the extract, or no road: ignored");
        } else {
            tags.remark("restriction on a way that is closed to this vehicle anyway");
        }
        return std::nullopt;
    }

    /// All paths that the members describe, whatever the one-ways.
    std::vector<Ban> paths_between(WayIndex from, const Members& members, WayIndex to) const {
        std::vector<JunctionId> starts;
        if (members.via_ways.empty()) starts.push_back(via_junction(members.via_nodes, from, to));
        for (const WayIndex via : members.via_ways) {
            starts.push_back(roads_.start({layout_.edges_of_way[via].front(), Direction::forward}));
            starts.push_back(roads_.end({layout_.edges_of_way[via].back(), Direction::forward}));
        }
        sort_unique(starts);

        // Via ways may be listed in any order. Only where they form a loop does their order tell which way round.
        for (const bool keeps_order : {true, false}) {
            PathSearch search{to, keeps_order};
            for (const JunctionId start : starts) {
                for (const DirectedEdge back : exits_along(start, from))
                    follow({back.reversed()}, members.via_ways, search);
            }
            if (!keeps_order || std::ranges::any_of(search.found, [&](const Ban& path) { return is_open(path); }))
                return search.found;
        }
        return {};
    }

    /// If the relation names no via node, and the two ways share exactly one node, that node is taken.
    JunctionId via_junction(std::span<const OsmId> given, WayIndex from, WayIndex to) const {
        std::vector<NodeIndex> nodes;
        if (!given.empty()) {
            nodes.push_back(extract_.find_node(given.front()));
        } else {
            std::ranges::copy_if(extract_.ways[from].nodes, std::back_inserter(nodes),
                                 [&](NodeIndex node) { return std::ranges::count(extract_.ways[to].nodes, node) > 0; });
        }
        return nodes.size() == 1 && nodes.front().valid() ? layout_.junction_of_node[nodes.front()] : JunctionId{};
    }

    struct PathSearch {
        WayIndex to;
        bool keeps_order;
        std::size_t steps_left = 10'000;  ///< Many loops at one junction could be ordered in countless ways.
        std::vector<Ban> found{};
    };

    /// Extends `path` along each of the `remaining` via ways in turn, and then onto the last member.
    void follow(const Ban& path, const std::vector<WayIndex>& remaining, PathSearch& search) const {
        if (search.steps_left == 0 || path.size() > kMaxViaEdges) return;
        --search.steps_left;
        const JunctionId at = roads_.end(path.back());
        for (const DirectedEdge onward : remaining.empty() ? exits_along(at, search.to) : Ban{})
            search.found.emplace_back(path).push_back(onward);
        for (std::size_t i = 0; i < remaining.size() && (i == 0 || !search.keeps_order); ++i) {
            const std::span<const EdgeId> edges = layout_.edges_of_way[remaining[i]];
            for (const Direction direction : kDirections) {
                const bool forward = direction == Direction::forward;
                if (roads_.start({forward ? edges.front() : edges.back(), direction}) != at) continue;
                Ban longer = path;
                for (std::size_t j = 0; j < edges.size(); ++j)
                    longer.emplace_back(edges[forward ? j : edges.size() - 1 - j], direction);
                std::vector<WayIndex> rest = remaining;
                rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
                if (!has_gap(longer)) follow(longer, rest, search);
            }
        }
    }

    std::vector<DirectedEdge> exits_along(JunctionId junction, WayIndex way) const {
        std::vector<DirectedEdge> directed_edges;
        if (!junction.valid()) return directed_edges;
        std::ranges::copy_if(roads_.exits[junction], std::back_inserter(directed_edges), [&](DirectedEdge directed) {
            return std::ranges::count(layout_.edges_of_way[way], directed.edge()) > 0;
        });
        return directed_edges;
    }

    bool has_gap(const Ban& path) const {
        return std::ranges::adjacent_find(path, [&](DirectedEdge a, DirectedEdge b) {
                   return roads_.end(a) != roads_.start(b);
               }) != path.end();
    }

    bool is_open(const Ban& path) const {
        return std::ranges::all_of(path, [&](DirectedEdge directed) { return roads_.is_open(directed); });
    }

    int angle_of(const Ban& path) const {
        return turn_angle(roads_.end_bearing(path.front()), roads_.start_bearing(path.back()));
    }

    /// For an `only_*` restriction: bans every turn that leaves all of `paths` after following the start of one.
    void ban_deviations(const std::vector<Ban>& paths) {
        const auto is_on_a_path = [&](const Ban& start) {
            return std::ranges::any_of(
                paths, [&](const Ban& path) { return std::ranges::mismatch(start, path).in1 == start.end(); });
        };
        for (const Ban& path : paths) {
            for (auto next = path.begin() + 1; next != path.end(); ++next) {
                for (const DirectedEdge exit : roads_.exits[roads_.start(*next)]) {
                    Ban deviation(path.begin(), next);
                    deviation.push_back(exit);
                    if (!is_on_a_path(deviation)) bans.push_back(std::move(deviation));
                }
            }
        }
    }

    const Extract& extract_;
    const Layout& layout_;
    const Roads& roads_;
};

}  // namespace

Bans find_bans(const Extract& extract, const Layout& layout, const Profile& profile, Notes& notes) {
    BanFinder finder{extract, layout};
    Bans bans;
    for (const Extract::Relation& relation : extract.restrictions) {
        const Tags tags{relation.tags, {OsmType::relation, relation.id}, &notes};
        const std::vector<TimedKind> kinds = applicable_kinds(tags, profile);
        if (!tags.mentions("restriction")) {
            tags.fault("restriction that names no kind: ignored");
        } else if (kinds.empty()) {
            tags.remark("restriction that does not concern this vehicle");
        }
        for (const auto& [kind, openings] : kinds) {
            finder.add(relation, tags, kind);
            for (Ban& ban : std::exchange(finder.bans, {})) {
                if (openings.varies()) {
                    bans.at_times.emplace_back(std::move(ban), openings);
                } else {
                    bans.always.push_back(std::move(ban));
                }
            }
        }
    }
    return bans;
}

}  // namespace chemin

#include "import/roads/restrictions.hpp"

#include <cassert>

#include "import/tags/values.hpp"

namespace chemin {
namespace {

/// Far above any real restriction. An `only_*` makes bans whose total size grows with the square of this.
constexpr std::size_t kMaxViaEdges = 1000;

/// The kinds of restriction, such as `no_left_turn`, that apply to the vehicle, always or at some times.
std::vector<std::string> applicable_kinds(const Tags& tags, const Profile& profile) {
    for (const std::string_view mode : split(tags["except"], ';')) {
        if (profile.is(trim(mode))) return {};
    }
    std::vector<std::string> kinds;
    const auto gather = [&](std::string_view key, std::string_view mode) {
        if (const std::string_view kind = tags.get({key, mode}); !kind.empty()) kinds.push_back(lower_case(kind));
        for (const Conditional& part : parse_conditional(tags.get({key, mode, "conditional"}))) {
            const std::optional<SizeCondition> size = parse_size_condition(part.condition);
            if (size && !profile.is("hgv") && profile.vehicle.size[size->dimension] <= size->most) continue;
            kinds.push_back(lower_case(part.value));
        }
        return !kinds.empty();
    };
    const std::string_view type_mode = cut(tags["type"], ':').second;
    if (std::ranges::none_of(profile.modes, [&](const std::string& mode) { return gather("restriction", mode); }) &&
        profile.is(type_mode.empty() ? "vehicle" : type_mode)) {
        gather("restriction", {});
    }
    if (!tags.mentions("restriction")) tags.note("restriction that names no kind: ignored");
    std::erase_if(kinds, [](const std::string& kind) { return kind == "none" || kind.ends_with("_on_red"); });
    return kinds;
}

/// Whether a turn of `angle` degrees fits the direction that `kind` names. True if it names none.
bool matches_turn(std::string_view kind, int angle) {
    if (kind.ends_with("left_turn")) return angle < -20 && angle > -175;
    if (kind.ends_with("right_turn")) return angle > 20 && angle < 175;
    if (kind.ends_with("straight_on")) return std::abs(angle) <= 45;
    return !kind.ends_with("u_turn") || std::abs(angle) >= 135;
}

/// The via member: a junction, or the directed edges from one junction to another.
struct Via {
    JunctionId start;
    JunctionId end;
    std::vector<DirectedEdge> directed_edges;
};

class BanFinder {
public:
    BanFinder(const Extract& extract, const Layout& layout)
        : extract_{extract}, layout_{layout}, roads_{layout.roads} {}

    std::vector<Ban> bans;

    void add(const Extract::Relation& relation, const Tags& tags, std::string_view kind) {
        const bool only = kind.starts_with("only_");
        if (!only && !kind.starts_with("no_")) return tags.note("restriction of an unknown kind: ignored");

        ByName<std::vector<WayIndex>> ways;
        std::vector<OsmId> via_nodes;
        for (const auto& [object, role] : relation.members) {
            if (object.type == OsmType::node && role == "via") via_nodes.push_back(object.id);
            if (object.type != OsmType::way) continue;
            const WayIndex way = extract_.find_way(object.id);
            const bool is_usable = way.valid() && !layout_.edges_of_way[way].empty();
            if (is_usable) ways[role].push_back(way);
            if (!is_usable && role == "via") return tags.note(kUnusableWayNote);
            if (!is_usable) ways.try_emplace(role);
        }
        if (!ways.contains("from") || !ways.contains("to") || via_nodes.size() > 1) {
            return tags.note("restriction without from, via and to: ignored");
        }
        if (ways["from"].empty() || ways["to"].empty()) return tags.note(kUnusableWayNote);

        std::vector<Ban> paths;
        for (const WayIndex from : ways["from"]) {
            for (const WayIndex to : ways["to"]) {
                const std::vector<Via> vias =
                    ways["via"].empty() ? node_vias(via_nodes, from, to) : way_vias(ways["via"]);
                std::vector<Ban> found = paths_through(from, vias, to);
                // Several paths fit if a way runs through the via point instead of ending there.
                if (found.size() > 1)
                    std::erase_if(found, [&](const Ban& path) { return !matches_turn(kind, angle_of(path)); });
                paths.insert(paths.end(), found.begin(), found.end());
            }
        }
        if (paths.empty()) return tags.note("restriction whose members form no drivable path: ignored");
        if (only) return ban_deviations(paths);
        bans.insert(bans.end(), paths.begin(), paths.end());
    }

private:
    static constexpr const char* kUnusableWayNote = "restriction on a way that is missing or closed: ignored";

    /// The via junction. If the relation names none, and the two ways share exactly one node, that node is taken.
    std::vector<Via> node_vias(std::span<const OsmId> given, WayIndex from, WayIndex to) const {
        std::vector<NodeIndex> nodes;
        if (!given.empty()) {
            nodes.push_back(extract_.find_node(given.front()));
        } else {
            std::ranges::copy_if(extract_.ways[from].nodes, std::back_inserter(nodes),
                                 [&](NodeIndex node) { return std::ranges::count(extract_.ways[to].nodes, node) > 0; });
        }
        if (nodes.size() != 1 || !nodes.front().valid()) return {};
        const JunctionId junction = layout_.junction_of_node[nodes.front()];
        return {{junction, junction, {}}};
    }

    /// Joins the via ways, which may be listed in any order, into a chain. Returns the chain in both directions.
    std::vector<Via> way_vias(std::vector<WayIndex> ways) const {
        assert(!ways.empty());
        Via chain = via_along(ways.back());
        ways.pop_back();
        for (int failures = 0; !ways.empty() && failures < 2 && chain.directed_edges.size() <= kMaxViaEdges;) {
            const auto next = std::ranges::find_if(ways, [&](WayIndex way) {
                const Via part = via_along(way);
                return part.start == chain.end || part.end == chain.end;
            });
            if (next == ways.end()) {
                chain = reversed(chain);
                ++failures;
                continue;
            }
            Via part = via_along(*next);
            if (part.start != chain.end) part = reversed(part);
            chain.directed_edges.insert(chain.directed_edges.end(), part.directed_edges.begin(),
                                        part.directed_edges.end());
            chain.end = part.end;
            ways.erase(next);
        }
        if (!ways.empty() || chain.directed_edges.size() > kMaxViaEdges) return {};
        return {chain, reversed(chain)};
    }

    Via via_along(WayIndex way) const {
        std::vector<DirectedEdge> directed_edges;
        for (const EdgeId edge : layout_.edges_of_way[way]) directed_edges.emplace_back(edge, Direction::forward);
        assert(!directed_edges.empty());
        return {roads_.start(directed_edges.front()), roads_.end(directed_edges.back()), directed_edges};
    }

    static Via reversed(Via via) {
        std::swap(via.start, via.end);
        std::ranges::reverse(via.directed_edges);
        for (DirectedEdge& directed : via.directed_edges) directed = directed.reversed();
        return via;
    }

    std::vector<Ban> paths_through(WayIndex from, std::span<const Via> vias, WayIndex to) const {
        std::vector<Ban> paths;
        for (const Via& via : vias) {
            for (const DirectedEdge back : exits_along(via.start, from)) {
                for (const DirectedEdge onward : exits_along(via.end, to)) {
                    Ban path{back.reversed()};
                    path.insert(path.end(), via.directed_edges.begin(), via.directed_edges.end());
                    path.push_back(onward);
                    if (is_drivable(path)) paths.push_back(std::move(path));
                }
            }
        }
        return paths;
    }

    std::vector<DirectedEdge> exits_along(JunctionId junction, WayIndex way) const {
        std::vector<DirectedEdge> directed_edges;
        if (!junction.valid()) return directed_edges;
        std::ranges::copy_if(roads_.exits[junction], std::back_inserter(directed_edges), [&](DirectedEdge directed) {
            return std::ranges::count(layout_.edges_of_way[way], directed.edge()) > 0;
        });
        return directed_edges;
    }

    bool is_drivable(const Ban& path) const {
        const auto is_gap = [&](DirectedEdge a, DirectedEdge b) { return roads_.end(a) != roads_.start(b); };
        return std::ranges::all_of(path, [&](DirectedEdge directed) { return roads_.is_open(directed); }) &&
               std::ranges::adjacent_find(path, is_gap) == path.end();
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

std::vector<Ban> find_bans(const Extract& extract, const Layout& layout, const Profile& profile, Notes& notes) {
    BanFinder finder{extract, layout};
    for (const Extract::Relation& relation : extract.restrictions) {
        const Tags tags{relation.tags, {OsmType::relation, relation.id}, &notes};
        for (const std::string& kind : applicable_kinds(tags, profile)) finder.add(relation, tags, kind);
    }
    return std::move(finder.bans);
}

}  // namespace chemin

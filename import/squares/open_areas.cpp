#include "import/squares/open_areas.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include "import/osm/assembly.hpp"
#include "import/squares/chords.hpp"
#include "import/tags/way_rules.hpp"

namespace chemin {
namespace {

constexpr std::size_t kMaxCorners = 3000;
constexpr std::size_t kMaxEntrances = 300;

bool is_walkable(const Extract::Object& area, const Profile& profile) {
    const std::optional<WayRules> rules = read_way({area.tags, {}}, *area.country, profile);
    return rules && !rules->lacks_direction && rules->traits.forward.has(Trait::open) &&
           rules->traits.backward.has(Trait::open) && !rules->traits.forward.has(Trait::ferry);
}

bool is_area(const Extract::Way& way) {
    return way.nodes.size() > 3 && way.nodes.front() == way.nodes.back() && Tags{way.tags, {}}["area"] == "yes";
}

}  // namespace

OpenAreas::OpenAreas(const Extract& extract, const Profile& profile, Notes& notes)
    : extract_{extract}, profile_{profile}, notes_{notes} {
    const std::vector<Area> areas = find_areas();
    count_uses(areas);
    for (const Area& area : areas) add_area(area);
    std::ranges::stable_sort(meshed_, {}, [](const MeshedPolygon& meshed) { return meshed.box.min.y; });
}

std::vector<OpenAreas::Area> OpenAreas::find_areas() const {
    std::vector<Area> areas;
    for (const WayIndex index : extract_.ways.ids()) {
        const Extract::Way& way = extract_.ways[index];
        if (is_area(way) && is_walkable(way, profile_)) areas.push_back({{OsmType::way, way.id}, &way, {index}});
    }
    for (const Extract::Relation& relation : extract_.multipolygons) {
        if (!is_walkable(relation, profile_)) continue;
        Area& area = areas.emplace_back(Area{{OsmType::relation, relation.id}, &relation, {}});
        for (const OsmMember& member : relation.members) {
            if (member.object.type == OsmType::way) area.ways.push_back(extract_.find_way(member.object.id));
        }
    }
    return areas;
}

void OpenAreas::count_uses(std::span<const Area> areas) {
    use_counts_.resize(extract_.node_ids.size());
    for (const Area& area : areas) {
        std::vector<NodeIndex> nodes;
        for (const WayIndex way : area.ways) {
            if (way.valid()) std::ranges::copy(extract_.ways[way].nodes, std::back_inserter(nodes));
        }
        std::ranges::sort(nodes);
        std::for_each(nodes.begin(), std::unique(nodes.begin(), nodes.end()),
                      [&](NodeIndex node) { ++use_counts_[node]; });
    }
    for (const Extract::Way& way : extract_.ways) {
        const auto is_on_area = [&](NodeIndex node) { return use_counts_[node] > 0; };
        if (std::ranges::none_of(way.nodes, is_on_area) || is_area(way) ||
            !read_way({way.tags, {}}, *way.country, profile_))
            continue;
        for (const NodeIndex node : way.nodes) use_counts_[node] += is_on_area(node) ? 1 : 0;
    }
}

void OpenAreas::add_way(const Area& area, std::span<const NodeIndex> nodes, bool is_chord) {
    ways_.push_back({{*area.tagged, nodes_of_ways_.copy(nodes)}, is_chord});
}

void OpenAreas::add_area(const Area& area) {
    std::size_t corners = 0;
    for (const WayIndex way : area.ways) corners += way.valid() ? extract_.ways[way].nodes.size() : 0;
    const bool is_whole = !area.ways.empty() && std::ranges::all_of(area.ways, &WayIndex::valid);
    const std::vector<NodeRings> polygons =
        is_whole && corners <= kMaxCorners ? assemble_polygons(extract_, area.ways) : std::vector<NodeRings>{};
    for (const NodeRings& polygon : polygons) add_polygon(area, polygon);
    if (!polygons.empty()) return;

    if (corners > kMaxCorners) {
        notes_.add_remark("area too large: only its outline is walked", area.object);
    } else {
        notes_.add_fault("broken area: only its outline is walked", area.object);
    }
    for (const WayIndex way : area.ways) {
        if (way.valid() && area.object.type == OsmType::relation) add_way(area, extract_.ways[way].nodes, false);
    }
}

void OpenAreas::add_polygon(const Area& area, const NodeRings& polygon) {
    const bool is_road = area.object.type == OsmType::way;
    MeshedPolygon meshed{.rim = is_road ? area.ways.front() : WayIndex{extract_.ways.size() + ways_.size()}};
    std::map<NodeIndex, CornerId> corner_of;
    std::vector<CornerId> entrances;
    CornerRings rings;
    for (const std::vector<NodeIndex>& ring : polygon) {
        if (!is_road) add_way(area, ring, false);
        rings.emplace_back();
        for (const NodeIndex node : ring) {
            const auto [entry, is_new] = corner_of.try_emplace(node, meshed.nodes.size());
            rings.back().push_back(entry->second);
            if (!is_new) continue;
            meshed.nodes.push_back(node);
            meshed.corners.push_back({*extract_.locations[node], {}});
            meshed.box.extend(*extract_.locations[node]);
            if (use_counts_[node] > 1) entrances.push_back(entry->second);
        }
    }
    meshed.triangles = triangulate(meshed.corners, rings);
    if (meshed.triangles.empty()) return notes_.add_fault("broken area: only its outline is walked", area.object);
    const auto chords = entrances.size() > kMaxEntrances
                            ? std::nullopt
                            : find_chords({meshed.corners, meshed.triangles}, rings, entrances);
    if (!chords) return notes_.add_remark("area too large: only its outline is walked", area.object);
    for (const auto& [from, to] : *chords)
        add_way(area, std::array{meshed.nodes[from.value], meshed.nodes[to.value]}, true);
    meshed_.push_back(std::move(meshed));
}

std::optional<Squares> OpenAreas::squares(const Layout& layout) const {
    assert(layout.edges_of_way.size() == extract_.ways.size() + ways_.size());
    if (meshed_.empty()) return std::nullopt;
    const auto open_junction = [&](NodeIndex node) {
        const JunctionId junction = layout.junction_of_node[node];
        const auto rules = layout.junction_rules.find(junction);
        return rules != layout.junction_rules.end() &&
                       (rules->second.access == Access::no || rules->second.charge || rules->second.has_limit())
                   ? JunctionId{}
                   : junction;
    };
    Squares squares;
    std::vector<Squares::Square> all;
    for (const MeshedPolygon& meshed : meshed_) {
        // The square takes its speed from the longest edge of its outline, which has the least rounding error.
        all.push_back({meshed.box, std::ranges::max(layout.edges_of_way[meshed.rim], {}, [&](EdgeId edge) {
                           return layout.roads.edges[edge].length.get();
                       })});
        squares.tallest = std::max(squares.tallest, meshed.box.max.y - meshed.box.min.y);
    }
    squares.all = std::move(all);
    squares.corners = Lists<Corner, SquareId>::group(meshed_.size(), [&](auto emit) {
        for (std::size_t i = 0; i < meshed_.size(); ++i) {
            for (const NodeIndex node : meshed_[i].nodes)
                emit(SquareId{i}, {*extract_.locations[node], open_junction(node)});
        }
    });
    squares.triangles = Lists<Triangle, SquareId>::group(meshed_.size(), [&](auto emit) {
        for (std::size_t i = 0; i < meshed_.size(); ++i) {
            for (const Triangle& triangle : meshed_[i].triangles) emit(SquareId{i}, triangle);
        }
    });
    return squares;
}

}  // namespace chemin

#include "import/osm/boundaries.hpp"

#include "import/osm/assembly.hpp"
#include "support/sorted.hpp"

namespace chemin {
namespace {

/// A cell of the index is about a fifth of a degree wide.
constexpr int kBoundaryCellBits = 21;

std::int64_t boundary_cell(std::int64_t column, std::int64_t row) { return column * (1 << 16) + row; }

/// The rings that the ways form end to end, even if they cross themselves. Empty unless all are closed and whole.
std::vector<NodeRings> chained_rings(const Extract& extract, std::span<const WayIndex> ways) {
    std::vector<std::span<const NodeIndex>> left;
    for (const WayIndex way : ways) {
        const std::span<const NodeIndex> nodes = left.emplace_back(extract.ways[way].nodes);
        const auto is_missing = [&](NodeIndex node) { return !extract.locations[node]; };
        if (nodes.empty() || std::ranges::any_of(nodes, is_missing)) return {};
    }
    std::vector<NodeRings> polygons;
    while (!left.empty()) {
        std::vector<NodeIndex> ring(left.back().begin(), left.back().end());
        left.pop_back();
        while (ring.front() != ring.back()) {
            const auto goes_on = [&](auto nodes) {
                return nodes.front() == ring.back() || nodes.back() == ring.back();
            };
            const auto next = std::ranges::find_if(left, goes_on);
            if (next == left.end()) return {};
            next->front() == ring.back() ? ring.insert(ring.end(), next->begin() + 1, next->end())
                                         : ring.insert(ring.end(), next->rbegin() + 1, next->rend());
            left.erase(next);
        }
        if (ring.size() >= 4) polygons.push_back({std::move(ring)});
    }
    return polygons;
}

}  // namespace

std::optional<Boundary::Kind> Boundary::kind_of(const Tags& tags) {
    const std::string_view boundary = tags["boundary"];
    if (boundary == "administrative" && tags.has("name") && tags.has("admin_level")) return Kind::administrative;
    if (boundary == "postal_code" && tags.has("postal_code")) return Kind::postal_code;
    return boundary == "low_emission_zone" ? std::optional{Kind::low_emission_zone} : std::nullopt;
}

Boundaries::Boundaries(const Extract& extract, EnumSet<Boundary::Kind> kinds) : kinds_{kinds} {
    for (const Extract::Relation& relation : extract.multipolygons) {
        std::vector<WayIndex> ways;
        for (const auto& [object, role] : relation.members) {
            if (object.type == OsmType::way && is_one_of(role, {"", "outer", "inner"}))
                ways.push_back(extract.find_way(object.id));
        }
        sort_unique(ways);
        if (!ways.empty() && ways.back().valid()) add(extract, relation, OsmType::relation, ways);
    }
    for (const WayIndex way : extract.ways.ids()) {
        const std::span<const NodeIndex> nodes = extract.ways[way].nodes;
        if (nodes.size() >= 4 && nodes.front() == nodes.back())
            add(extract, extract.ways[way], OsmType::way, {&way, 1});
    }
    std::ranges::stable_sort(all_, std::greater{}, &Boundary::level);
    for (std::size_t boundary = 0; boundary < all_.size(); ++boundary) index(boundary);
}

void Boundaries::add(const Extract& extract, const Extract::Object& object, OsmType type,
                     std::span<const WayIndex> ways) {
    const Tags tags{object.tags, {type, object.id}};
    const std::optional<Boundary::Kind> kind = Boundary::kind_of(tags);
    if (!kind || !kinds_.has(*kind)) return;
    Boundary boundary{
        *kind, parse_number<int>(tags["admin_level"]).value_or(0), {type, object.id}, std::string{object.tags}};
    // A small loop in a long outline is a common slip, and must not lose a whole zone. Its holes are lost instead.
    std::vector<NodeRings> polygons = assemble_polygons(extract, ways);
    if (polygons.empty()) polygons = chained_rings(extract, ways);
    for (const NodeRings& rings : polygons) {
        auto& polygon = boundary.polygons.emplace_back();
        for (const std::vector<NodeIndex>& ring : rings) {
            std::ranges::transform(ring, std::back_inserter(polygon.emplace_back()),
                                   [&](NodeIndex node) { return *extract.locations[node]; });
        }
    }
    if (!boundary.polygons.empty()) all_.push_back(std::move(boundary));
}

void Boundaries::index(std::size_t boundary) {
    for (const auto& polygon : all_[boundary].polygons) {
        Box box;
        PlanarPolygon planar;
        for (const std::vector<Coordinate>& ring : polygon) {
            PlanarLine& line = planar.emplace_back();
            for (const Coordinate corner : ring) {
                box.extend(corner);
                line.push_back({corner.lon(), corner.lat()});
            }
        }
        for (std::int32_t x = box.min.x >> kBoundaryCellBits; x <= box.max.x >> kBoundaryCellBits; ++x) {
            for (std::int32_t y = box.min.y >> kBoundaryCellBits; y <= box.max.y >> kBoundaryCellBits; ++y)
                parts_in_cell_[boundary_cell(x, y)].push_back(parts_.size());
        }
        parts_.push_back({boundary, box, PreparedShape::of_polygon(planar)});
    }
}

std::vector<std::size_t> Boundaries::around(Coordinate place) const {
    std::vector<std::size_t> found;
    const auto cell = parts_in_cell_.find(boundary_cell(place.x >> kBoundaryCellBits, place.y >> kBoundaryCellBits));
    if (cell == parts_in_cell_.end()) return found;
    for (const std::size_t index : cell->second) {
        const Part& part = parts_[index];
        if (part.box.touches({place, place}) && part.shape.meets({place.lon(), place.lat()}))
            found.push_back(part.boundary);
    }
    return found;
}

std::optional<std::string> Boundaries::country_at(Coordinate place) const {
    for (const std::size_t index : around(place)) {
        if (all_[index].level != 2) continue;
        const Tags tags = all_[index].tags();
        for (const std::string_view key : {"ISO3166-1:alpha2", "ISO3166-1"}) {
            if (tags[key].size() == 2) return lower_case(tags[key]);
        }
    }
    return std::nullopt;
}

}  // namespace chemin

#include "import/osm/assembly.hpp"

// A false positive: libosmium stores an object's strings in the buffer after the object, which GCC cannot see.
#pragma GCC diagnostic ignored "-Wstringop-overread"

#include <osmium/area/geom_assembler.hpp>
#include <osmium/builder/osm_object_builder.hpp>

namespace chemin {

std::vector<NodeRings> assemble_polygons(const Extract& extract, std::span<const WayIndex> ways) {
    constexpr std::size_t kFirstBytes = 1 << 12;
    osmium::memory::Buffer members{kFirstBytes};
    osmium::memory::Buffer relation{kFirstBytes};
    {
        osmium::builder::RelationBuilder whole{relation};
        osmium::builder::RelationMemberListBuilder list{whole};
        for (const WayIndex way : ways) {
            // Indexes serve as ids, counted from 1. The assembler derives the roles from the geometry.
            list.add_member(osmium::item_type::way, way.value + 1, "");
            osmium::builder::WayBuilder part{members};
            part.set_id(way.value + 1);
            osmium::builder::WayNodeListBuilder nodes{part};
            for (const NodeIndex node : extract.ways[way].nodes) {
                const std::optional<Coordinate>& place = extract.locations[node];
                if (!place) return {};
                nodes.add_node_ref(node.value + 1, {place->x, place->y});
            }
        }
    }
    members.commit();
    relation.commit();

    osmium::memory::Buffer assembled{kFirstBytes};
    const osmium::area::AssemblerConfig config;
    if (!osmium::area::GeomAssembler{config}(relation.get<osmium::Relation>(0), members, assembled)) return {};
    std::vector<NodeRings> polygons;
    const auto add_ring = [&](const osmium::NodeRefList& ring) {
        std::vector<NodeIndex>& nodes = polygons.back().emplace_back();
        for (const osmium::NodeRef& node : ring) nodes.emplace_back(node.ref() - 1);
    };
    const osmium::Area& area = assembled.get<osmium::Area>(0);
    for (const osmium::OuterRing& outline : area.outer_rings()) {
        polygons.emplace_back();
        add_ring(outline);
        for (const osmium::InnerRing& hole : area.inner_rings(outline)) add_ring(hole);
    }
    return polygons;
}

}  // namespace chemin

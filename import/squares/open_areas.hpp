#pragma once

#include <vector>

#include "import/profile.hpp"
#include "import/roads/layout.hpp"

namespace chemin {

/// The areas of an extract that one profile may walk across.
class OpenAreas {
public:
    OpenAreas(const Extract& extract, const Profile& profile, Notes& notes);

    /// The outlines that are not roads already, and the chords.
    std::span<const SyntheticWay> ways() const { return ways_; }
    /// The navigation meshes, if there are any. `layout` must have been built with `ways()`.
    std::optional<Squares> squares(const Layout& layout) const;

private:
    struct Area {
        OsmObject object;
        const Extract::Object* tagged;  ///< Its closed way, or its relation.
        std::vector<WayIndex> ways;
    };
    struct MeshedPolygon {
        std::vector<NodeIndex> nodes;
        std::vector<Corner> corners;
        std::vector<Triangle> triangles;
        WayIndex rim;
        Box box;
    };

    std::vector<Area> find_areas() const;
    void count_uses(std::span<const Area> areas);
    void add_area(const Area& area);
    void add_polygon(const Area& area, const std::vector<std::vector<NodeIndex>>& polygon);
    void add_way(const Area& area, std::span<const NodeIndex> nodes, bool is_chord);

    const Extract& extract_;
    const Profile& profile_;
    Notes& notes_;
    /// For each node of an area, how many areas and other roads use it. A node with more than one use is an entrance.
    IdVector<NodeIndex, std::uint32_t> use_counts_;
    std::vector<SyntheticWay> ways_;
    Arena nodes_of_ways_;
    std::vector<MeshedPolygon> meshed_;
};

}  // namespace chemin

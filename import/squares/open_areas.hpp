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
    std::span<const MadeWay> ways() const { return ways_; }
    /// For the layout that was made with `ways`.
    std::optional<Squares> squares(const Layout& layout) const;

private:
    struct Area {
        OsmObject object;
        std::string_view tags;
        std::vector<WayIndex> ways;
    };
    struct Meshed {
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
    void add_way(const Area& area, std::vector<NodeIndex> nodes, bool is_chord);

    const Extract& extract_;
    const Profile& profile_;
    Notes& notes_;
    IdVector<NodeIndex, std::uint32_t> uses_;  ///< Of the nodes of areas: by areas, and by other roads.
    std::vector<MadeWay> ways_;
    std::vector<Meshed> meshed_;
};

}  // namespace chemin

#pragma once

#include <unordered_map>

#include "graph/algorithms/planar.hpp"
#include "import/osm/extract.hpp"
#include "import/tags/tags.hpp"
#include "support/enum_set.hpp"

namespace chemin {

/// The area of an administration, of a postcode or of a low-emission zone.
struct Boundary {
    enum class Kind : std::uint8_t { administrative, postal_code, low_emission_zone };

    static std::optional<Kind> kind_of(const Tags& tags);

    Kind kind;
    int level = 0;  ///< `admin_level`: 2 for a country, and mostly 8 for a town.
    OsmObject object{};
    std::string packed_tags{};
    std::vector<std::vector<std::vector<Coordinate>>> polygons{};  ///< Each is an outline and its holes.

    Tags tags() const { return {packed_tags, object}; }
};

/// The boundaries that an extract has whole. It must stay on the thread that made it.
class Boundaries {
public:
    Boundaries() = default;
    /// `extract` holds the ways and the relations that have a `Boundary::kind_of`. Only those of `kinds` are kept.
    Boundaries(const Extract& extract, EnumSet<Boundary::Kind> kinds);

    /// By falling level, so the smaller ones come first.
    const std::vector<Boundary>& all() const { return all_; }
    /// The indexes of those that hold a place, in order.
    std::vector<std::size_t> around(Coordinate place) const;
    /// The code of its country, in lower case, if that one's boundary is here.
    std::optional<std::string> country_at(Coordinate place) const;

private:
    struct Part {
        std::size_t boundary;
        Box box;
        PreparedShape shape;
    };

    void add(const Extract& extract, const Extract::Object& object, OsmType type, std::span<const WayIndex> ways);
    void index(std::size_t boundary);

    EnumSet<Boundary::Kind> kinds_;
    std::vector<Boundary> all_;
    std::vector<Part> parts_;
    std::unordered_map<std::int64_t, std::vector<std::size_t>> parts_in_cell_;
};

}  // namespace chemin

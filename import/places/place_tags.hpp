#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/gazetteer.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// What the tags of one object say of it as a place. The numbers mean what they do in `Gazetteer::Place`.
struct PlaceTags {
    std::vector<std::string> names;  ///< At least one. The first is the one to show.
    std::string kind;
    std::uint32_t importance = 0;
    std::uint32_t reach_metres = 0;
    std::vector<std::pair<std::string, std::string>> translations{};  ///< Each is a language and one of the names.

    bool is_street() const { return kind == Gazetteer::kStreet; }
    bool is_town() const { return reach_metres > 0 && is_one_of(kind, {"city", "town", "village"}); }
    /// Whether other places can lie in it.
    bool is_region() const {
        return reach_metres > 0 || is_one_of(kind, {"country", "state", "county", "municipality"});
    }
    /// Whether the name that either is shown under is among the other's.
    bool shares_name_with(const PlaceTags& other) const;
};

/// The parts of an address that follow its street. Any may be empty.
struct PostalTags {
    std::string_view postcode{};
    std::string_view city{};
    std::string_view suburb{};
    std::string_view country{};

    static PostalTags of(const Tags& tags);
    /// As one text, since many addresses have the same. Empty if all parts are.
    std::string pack() const;
    static PostalTags unpack(std::string_view packed);
};

/// Of an administrative boundary, which must have a name.
PlaceTags read_district_tags(const Tags& tags, int level);

/// Nothing for an object without a name, or one that nobody travels to, such as a bus route or a power line.
std::optional<PlaceTags> read_place_tags(const Tags& tags, OsmType type);

}  // namespace chemin

#pragma once

#include <string>
#include <unordered_map>

#include "import/tags/way_rules.hpp"

namespace chemin {

/// Collects the names and signs of ways, and stores each distinct text and `Road` once.
class RoadTable {
public:
    RoadId add(const Tags& tags, const WayRules& rules, const Profile& profile);

    /// Sets `roads.roads` and `roads.texts`. This must be the last call.
    void move_into(Roads& roads);

private:
    TextId add_text(std::string_view text);

    std::unordered_map<std::string, TextId> text_ids_;
    std::vector<std::uint32_t> text_starts_{0};
    std::vector<char> characters_;
    std::unordered_map<std::string, RoadId> road_ids_;  ///< By the bytes of the road.
    IdVector<RoadId, Road> roads_;
};

}  // namespace chemin

#pragma once

#include <span>
#include <string>
#include <vector>

#include "graph/geo.hpp"

// OpenStreetMap XML, piece by piece. Tags are `key=value`, parted by ` | `.
namespace chemin::test {

struct OsmMember {
    std::string type;
    long id;
    std::string role;
};

std::string osm_node(long id, Coordinate place, std::string_view tags = {}, std::string_view attributes = {});

/// A way is residential unless its tags give `highway`, `route` or `untagged`.
std::string osm_way(long id, const std::vector<long>& nodes, std::string_view tags = {},
                    std::string_view attributes = {});

/// A relation is a restriction unless its tags give a `type`.
std::string osm_relation(long id, const std::vector<OsmMember>& members, std::string_view tags);

std::string osm_file(const std::string& elements);

}  // namespace chemin::test

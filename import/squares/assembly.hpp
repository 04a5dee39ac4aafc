#pragma once

#include <vector>

#include "import/osm/extract.hpp"

namespace chemin {

/// An outline and then its holes. Each ring repeats its first node.
using NodeRings = std::vector<std::vector<NodeIndex>>;

/// The polygons that a closed way, or the ways of a multipolygon, enclose. None if they are broken.
std::vector<NodeRings> assemble_polygons(const Extract& extract, std::span<const WayIndex> ways);

}  // namespace chemin

#pragma once

#include <span>
#include <vector>

#include "import/osm/extract.hpp"

namespace chemin {

/// An outline and then its holes. Each ring repeats its first node.
using NodeRings = std::vector<std::vector<NodeIndex>>;

/// The polygons that a closed way, or the ways of a multipolygon, enclose. Empty if a node is missing or the rings are
/// broken. All of `ways` must be valid indexes.
std::vector<NodeRings> assemble_polygons(const Extract& extract, std::span<const WayIndex> ways);

}  // namespace chemin

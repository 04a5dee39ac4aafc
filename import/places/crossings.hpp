#pragma once

#include "import/osm/extract.hpp"
#include "import/places/merging.hpp"

namespace chemin {

/// Where two of the places are streets with a node in common.
PackedLists<PackedArray<Gazetteer::Crossing>, PlaceId> find_crossings(std::span<const MergedPlace> places,
                                                                      const Extract& roads);

}  // namespace chemin

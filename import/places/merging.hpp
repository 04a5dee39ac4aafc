#pragma once

#include "import/places/place_reader.hpp"

namespace chemin {

/// One place as people know it, however many objects the map has for it.
struct MergedPlace : PlaceTags {
    Coordinate location{};
    std::vector<Address> addresses{};
};

/// Joins the objects of one name and kind that lie close together: the ways of a street, the stops on its two sides,
/// a town's node and its outline. Gives each address to its street, and makes one up where the map has none.
std::vector<MergedPlace> merge_places(std::vector<NamedObject> objects, std::span<const Address> addresses,
                                      const TextPool<TextId>& address_texts);

}  // namespace chemin

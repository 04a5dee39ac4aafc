#pragma once

#include "import/places/survey.hpp"

namespace chemin {

/// One place as people know it, however many objects the map has for it.
struct MergedPlace : PlaceTags {
    Coordinate location{};
    Address address{};              ///< Its own.
    std::vector<Address> houses{};  ///< Along a street.
    std::vector<OsmId> ways{};      ///< Of a street.
};

/// Joins the objects of one name and kind that lie close together: the ways of a street, the stops on its two sides,
/// a town's node and its outline. Gives each address to its street, and makes one up where the map has none.
/// The survey keeps only its texts.
std::vector<MergedPlace> merge_places(PlaceSurvey& survey);

}  // namespace chemin

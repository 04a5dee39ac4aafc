#pragma once

#include "chemin/results.hpp"
#include "routing/geocoding/hit.hpp"

namespace chemin {

std::string_view kind_of(const Gazetteer& gazetteer, const PlaceHit& hit);

/// `language` is a tag such as `de` or `pt-BR`. A name that the map lacks in it stays the local one.
api::NamedPlace describe(const Gazetteer& gazetteer, const PlaceHit& hit, std::string_view language);

/// Gives a place its town, postcode and country, and then its label.
void add_locality(api::NamedPlace& place, const Gazetteer& gazetteer, LocalityId id, std::string_view language);

/// `bbox` is as a search has it. An empty one holds all places.
bool is_within(std::span<const double> bbox, Coordinate place);

}  // namespace chemin

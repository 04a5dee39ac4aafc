#pragma once

#include "chemin/results.hpp"
#include "graph/gazetteer.hpp"

namespace chemin {

/// A point on a road with a name.
struct NearStreet {
    std::string_view name;
    Coordinate location;
};

/// The addresses close to a point, the nearest first. Then come the streets and the other places, likewise. The
/// gazetteer has no lines, so `streets` are those that the roads have nearby.
std::vector<api::NamedPlace> reverse_geocode(const Gazetteer& gazetteer, Coordinate point,
                                             const api::SearchOptions& options,
                                             const std::function<std::vector<NearStreet>()>& streets);

}  // namespace chemin

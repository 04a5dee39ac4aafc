#pragma once

#include "graph/roads.hpp"

namespace chemin {

/// Whether two names differ at most in spelling, in a usual abbreviation, in a remark in brackets, or in a point of the
/// compass before or after them.
bool is_same_name(std::string_view a, std::string_view b);

/// Whether two lists of road numbers, such as `A 1; E 80`, have one in common.
bool share_number(std::string_view a, std::string_view b);

inline bool has_name_or_ref(const Roads& roads, DirectedEdge directed) {
    return !roads.text(roads.road(directed).name).empty() || !roads.text(roads.road(directed).ref).empty();
}

/// Whether a driver would take the two for one road: by name or, where one lacks it, by number. Two that have neither
/// are the same.
bool is_same_road(const Roads& roads, DirectedEdge a, DirectedEdge b);

}  // namespace chemin

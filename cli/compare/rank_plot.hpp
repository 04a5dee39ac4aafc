#pragma once

#include <string>

#include "cli/compare/trials.hpp"
#include "routing/search/method.hpp"

namespace chemin {

/// An SVG chart of each method's time against Dijkstra rank: how many vertices Dijkstra's algorithm settles before the
/// target (Sanders and Schultes, 2005). The queries start where `starts` do.
std::string plot_by_rank(std::span<const Method> methods, std::span<const Trial> starts);

}  // namespace chemin

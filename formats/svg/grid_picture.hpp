#pragma once

#include <string>

#include "graph/network.hpp"

namespace chemin {

/// A letter for each cell. Empty if the grid would not fit a terminal.
std::string draw_in_text(const Network& network, std::span<const VertexId> path);
std::string draw_in_svg(const Network& network, std::span<const VertexId> path);

/// An SVG document of the walls, with the elements in `content` over them. Its unit is a cell.
std::string grid_svg(const Grid& grid, std::string_view content);

}  // namespace chemin

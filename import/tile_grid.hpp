#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "graph/network.hpp"

namespace chemin {

struct GridSettings {
    int neighbours = 8;                  ///< Must be 4 or 8.
    bool has_integer_costs = false;      ///< Steps cost 10 and 14, in place of 1 and the square root of 2.
    std::vector<std::string> teleports;  ///< `x,y,x,y[,cost]`. Two-way; the default cost is one straight step.
    bool swims = true;                   ///< Otherwise water is a wall.

    bool operator==(const GridSettings&) const = default;
};

/// Reads a Moving AI `.map` file. Throws `Error`.
Network read_grid(const std::filesystem::path& path, const GridSettings& settings);

}  // namespace chemin

#pragma once

#include <filesystem>

#include "graph/network.hpp"

namespace chemin {

/// Reads a graph of the 9th DIMACS Implementation Challenge and, if given, its coordinates. Throws `Error`.
Network read_dimacs(const std::filesystem::path& arcs, const std::optional<std::filesystem::path>& coordinates);

}  // namespace chemin

#pragma once

#include <filesystem>
#include <unordered_map>

#include "engine/assignment/assignment.hpp"

// The text files of the collection Transportation Networks for Research. Failures throw `Error` with the line.
namespace chemin {

ZoneProblem read_tntp(const std::filesystem::path& network, const std::filesystem::path& trips);

/// Reads rows of a node, x and y.
std::unordered_map<std::int64_t, Vector> read_tntp_nodes(const std::filesystem::path& path);

}  // namespace chemin

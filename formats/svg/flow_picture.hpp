#pragma once

#include <filesystem>

#include "engine/assignment/assignment.hpp"

namespace chemin {

/// Each link is as wide as its flow, lies to the right of its line, and is coloured by its delay. A planner's
/// network is placed by the TNTP file `nodes`, or laid out by its links if that is empty. Throws `Error`.
std::string draw_flows(const AssignmentResult& result, const std::filesystem::path& nodes = {});

}  // namespace chemin

#pragma once

#include "planning/fleet/model.hpp"

namespace chemin::fleet {

/// The best of all plans, if the problem is so small that trying them takes a moment.
std::optional<Plan> solve_exhaustively(const Model& model);

}  // namespace chemin::fleet

#pragma once

#include <functional>
#include <variant>

#include "planning/agents/problem.hpp"

namespace chemin::agents {

enum class Failure : std::uint8_t { impossible, out_of_time, out_of_memory };

/// Finds some plan by LaCAM (Okumura, 2023): a depth-first search over configurations, in which `Pibt` proposes each
/// next one. On coming back to a configuration, it dictates the moves of more and more agents. So in the end it tries
/// every successor, and can prove that there is no plan.
std::variant<Plan, Failure> find_first_plan(const Problem& problem, std::uint64_t seed,
                                            const std::function<bool()>& is_over);

}  // namespace chemin::agents

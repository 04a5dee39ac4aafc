#pragma once

#include <functional>

#include "planning/fleet/problem.hpp"
#include "support/progress.hpp"

namespace chemin::fleet {

struct Budget {
    double seconds = 10;
    /// If given, `seconds` only cuts the search short. Unless it does, a seed gives the same plan on any number of
    /// threads.
    std::optional<std::size_t> iterations{};
    std::uint64_t seed = 1;
    std::size_t threads = 1;
    /// The calling thread asks this many times a second. Once it holds, the best plan so far is the answer.
    std::function<bool()> is_interrupted = [] { return false; };
};

/// The best plan that is found within the budget; a small problem needs less. It is never worse than `first`, which
/// must break no rule, and has a list for each vehicle.
Plan solve(const Problem& problem, const Plan& first, const Budget& budget, Progress& progress);

/// The same without `solve_exhaustively`, for tests.
Plan solve_by_search(const Problem& problem, const Plan& first, const Budget& budget, Progress& progress);

}  // namespace chemin::fleet

#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace chemin {

/// What a search that improves its plan for as long as it may is allowed to spend.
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

}  // namespace chemin

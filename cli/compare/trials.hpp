#pragma once

#include <filesystem>

#include "routing/search/path_finder.hpp"

namespace chemin {

/// One query, already snapped, so that only the search is timed.
struct Trial {
    std::vector<Seed> sources;
    std::vector<Seed> targets;

    Endpoints ends() const { return {sources, targets}; }
};

/// Between any two vertices of a graph, or the middles of any two roads of the main component.
std::vector<Trial> random_trials(const Costing& costing, std::size_t count, std::uint64_t seed);

/// Throws `Error` for a bad row.
std::vector<Trial> listed_trials(const Costing& costing, const std::filesystem::path& path);

}  // namespace chemin

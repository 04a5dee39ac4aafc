#pragma once

#include <vector>

#include "routing/search/path_finder.hpp"

namespace chemin {

/// One query, already snapped, so that only the search is timed.
struct Trial {
    std::vector<Seed> sources;
    std::vector<Seed> targets;
    BothWays<std::vector<Position>>
        positions{};  ///< In their place where roads vary in time: departures, and arrivals.

    static Trial between(const Costing& costing, const Snap& from, const Snap& to);

    /// Returns the least cost.
    Cost search(PathFinder& finder, const Method& method) const;
};

/// Between any two vertices of a graph, or the middles of any two roads of the main component.
std::vector<Trial> random_trials(const Costing& costing, std::size_t count, std::uint64_t seed);

/// The first list of `trials_by_rank` has targets of Dijkstra rank 2 to this power.
inline constexpr int kFirstRankExponent = 2;

/// Trials by Dijkstra rank, which is how many vertices Dijkstra's algorithm settles before the target (Sanders and
/// Schultes, 2005). There is one list for each power of two, and its queries start where `starts` do.
std::vector<std::vector<Trial>> trials_by_rank(SearchTree& tree, const Costing& costing, std::span<const Trial> starts);

}  // namespace chemin

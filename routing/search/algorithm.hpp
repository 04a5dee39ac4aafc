#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace chemin {

/// The ways to search for a path. docs/algorithms.md explains them.
enum class Algorithm : std::uint8_t {
    automatic,
    dijkstra,
    boost_dijkstra,
    bellman_ford,
    bidirectional,
    astar,
    alt,
    ch_potentials,
    cch,
    ch,
    hub
};

inline constexpr std::array<std::string_view, 11> kAlgorithmNames{
    "auto", "dijkstra", "boost-dijkstra", "bellman-ford", "bidirectional", "astar", "alt", "ch-potentials", "cch",
    "ch",   "hub"};

constexpr std::string_view name_of(Algorithm algorithm) { return kAlgorithmNames[static_cast<std::size_t>(algorithm)]; }

constexpr bool has_potential(Algorithm algorithm) {
    return algorithm == Algorithm::astar || algorithm == Algorithm::alt || algorithm == Algorithm::ch_potentials;
}

/// Whether it runs on a hierarchy of exactly the request's weights.
constexpr bool needs_hierarchy(Algorithm algorithm) {
    return algorithm == Algorithm::cch || algorithm == Algorithm::ch || algorithm == Algorithm::hub;
}

/// Whether it is one of Boost.Graph's searches, which serve as references and run on their own copy of the graph.
constexpr bool is_baseline(Algorithm algorithm) {
    return algorithm == Algorithm::boost_dijkstra || algorithm == Algorithm::bellman_ford;
}

}  // namespace chemin

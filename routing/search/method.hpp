#pragma once

#include "routing/costing.hpp"

namespace chemin {

class Baseline;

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
    ch
};

inline constexpr std::array<std::string_view, 10> kAlgorithmNames{
    "auto",  "dijkstra", "boost-dijkstra", "bellman-ford", "bidirectional",
    "astar", "alt",      "ch-potentials",  "cch",          "ch"};

constexpr std::string_view name_of(Algorithm algorithm) { return kAlgorithmNames[static_cast<std::size_t>(algorithm)]; }

constexpr bool has_potential(Algorithm algorithm) {
    return algorithm == Algorithm::astar || algorithm == Algorithm::alt || algorithm == Algorithm::ch_potentials;
}

/// Boost.Graph's searches, on their own copy of the graph.
constexpr bool is_baseline(Algorithm algorithm) {
    return algorithm == Algorithm::boost_dijkstra || algorithm == Algorithm::bellman_ford;
}

/// Those that can serve `costing` and are worth timing on it, from the slowest to the fastest.
std::vector<Algorithm> comparable_algorithms(const Costing& costing);

/// Why `algorithm` cannot serve `costing`, or nothing if it can.
std::optional<std::string> objection(Algorithm algorithm, const Costing& costing);

/// An algorithm that is known to serve a costing.
struct Method {
    /// Resolves `auto`. Throws `Refusal` if there is an objection.
    explicit Method(const Costing& weights, Algorithm wanted = Algorithm::automatic, double inflation = 1);

    const Costing& costing;
    Algorithm algorithm;
    double inflate;
    const Hierarchy* hierarchy = nullptr;          ///< The one that answers, if any does.
    const Exclusions::Variant* variant = nullptr;  ///< Where that hierarchy comes from, if it is not the network's own.
    std::shared_ptr<Baseline> baseline;
};

}  // namespace chemin

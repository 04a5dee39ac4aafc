#pragma once

#include <optional>
#include <vector>

#include "engine/benchmark/measurement.hpp"
#include "engine/transaction.hpp"

namespace chemin {

/// The queries run between places 2i and 2i + 1 or, on a graph, between `vertex_pairs`. With neither, they
/// are random.
struct BenchmarkRequest {
    std::vector<Coordinate> places{};
    std::vector<VertexPair> vertex_pairs{};
    /// The first is the yardstick. Empty: all that can serve the request.
    std::vector<Algorithm> algorithms{};
    std::size_t queries = 0;  ///< How many random ones. 0: as many as take a few seconds.
    std::uint64_t seed = 1;
    bool by_rank = false;  ///< Whether to time each algorithm by Dijkstra rank too.
};

/// Its transaction must outlive it.
struct BenchmarkResult {
    struct Row {
        Algorithm asked;  ///< Unlike the one that was measured, this may be `automatic`.
        Measurement measured;
        double speedup;
        std::size_t mismatches;
    };

    const LiveNetwork& network;
    Metric metric;
    std::vector<Row> rows{};
    /// For each row, a measurement for each list of `trials_by_rank`.
    std::vector<std::vector<Measurement>> by_rank{};
    /// How long a customization of the profile's own weights takes on all cores, if `cch` ran on those.
    std::optional<double> customization_milliseconds{};
};

}  // namespace chemin

#pragma once

#include <string>

#include "engine/benchmark/benchmark.hpp"

namespace chemin {

/// An SVG chart of each algorithm's time against Dijkstra rank. The benchmark must have been run `by_rank`.
std::string plot_by_rank(const BenchmarkResult& result);

}  // namespace chemin

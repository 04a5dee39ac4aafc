#pragma once

#include <functional>

#include "graph/network.hpp"
#include "support/progress.hpp"

namespace chemin {

/// Adds what every query needs to a freshly imported network: weights, components and the spatial index.
/// `wanted` are the metrics that `add_indexes` will speed up.
void prepare(Network& network, std::span<const Metric> wanted, Progress& progress);

struct IndexChoice {
    bool hierarchy = true;
    bool landmarks = true;
    bool dissection = true;
};

/// Builds the chosen indexes anew, and leaves the others as they are. Between the steps, `spill` may move the
/// network's arrays out of memory.
void add_indexes(
    Network& network, IndexChoice choice, Progress& progress, const std::function<void()>& spill = [] {});

}  // namespace chemin

#pragma once

#include <functional>

#include "graph/network.hpp"
#include "support/progress.hpp"

namespace chemin {

/// Adds what every query needs: weights, components and the spatial index. `network` must be freshly imported, with no
/// metrics yet. `wanted` are the metrics that `add_indexes` will speed up.
void prepare(Network& network, std::span<const Metric> wanted, Progress& progress);

struct IndexChoice {
    bool hierarchy = true;
    bool dissection = true;
    bool hub_labels = false;
};

/// Builds the chosen indexes of a prepared network anew, and leaves the others as they are. What they need is
/// built too if it is missing. Between the steps, `spill` may move the network's arrays out of memory.
void add_indexes(
    Network& network, IndexChoice choice, Progress& progress, const std::function<void()>& spill = [] {});

}  // namespace chemin

#pragma once

#include "engine/method/method_choice.hpp"
#include "preprocess/preprocess.hpp"
#include "routing/router.hpp"

namespace chemin::test {

inline Network with_hub_labels(Network network) {
    Progress silent;
    add_indexes(network, {.hierarchy = false, .dissection = false, .hub_labels = true}, silent);
    return network;
}

/// What it takes to run searches on a network directly, without requests and snapping.
struct SearchRig {
    explicit SearchRig(const Network& network) : profile{network} {}

    Costing costing(const Request& request = {}) const { return {profile.network(), request}; }

    /// Throws `Refusal` if the algorithm cannot serve these weights.
    Method method(const Costing& weights, Algorithm algorithm, double inflate = 1) {
        return MethodChoice{profile, weights, cache}.choose(algorithm, inflate);
    }

    LiveProfile profile;
    WeightCache cache{1 << 30};
    SearchPools pools;
    Router router{pools};
    PathFinder& finder = router.finder();
};

}  // namespace chemin::test

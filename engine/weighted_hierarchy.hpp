#pragma once

#include <array>

#include "preprocess/hierarchy/cch_topology.hpp"
#include "routing/search/method.hpp"
#include "support/lazy.hpp"

namespace chemin {

/// A hierarchy for one set of weights, with what is derived from the two on first use. Any thread may call any member.
class WeightedHierarchy {
public:
    WeightedHierarchy(Hierarchy hierarchy, StoredWeights weights)
        : hierarchy_{std::move(hierarchy)}, weights_{std::move(weights)} {}

    const Hierarchy& hierarchy() const { return hierarchy_; }
    /// `network` must be the same one in every call, apart from its prices.
    const QuantityColumn& column(const LiveNetwork& network, std::size_t quantity) const;
    /// Of the graph without the roads that the weights close.
    const Components& open_components(const Graph& graph) const;

    /// What a customization of `topology` holds at first, and what has been derived from this one since.
    static std::size_t customized_bytes(const CchTopology& topology);
    std::size_t derived_bytes() const;

private:
    Hierarchy hierarchy_;
    StoredWeights weights_;
    std::array<Lazy<QuantityColumn>, Quantities::kCount> columns_;
    Lazy<Components> open_components_;
};

}  // namespace chemin

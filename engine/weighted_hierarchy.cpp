#include "engine/weighted_hierarchy.hpp"

#include "routing/search/open_components.hpp"
#include "routing/table/quantity_column.hpp"

namespace chemin {

const QuantityColumn& WeightedHierarchy::column(const LiveNetwork& network, std::size_t quantity) const {
    return columns_.at(quantity).get([&] { return sum_along_shortcuts(network, hierarchy_, quantity); });
}

const Components& WeightedHierarchy::open_components(const Graph& graph) const {
    return open_components_.get([&] { return find_open_components(graph, weights_); });
}

std::size_t WeightedHierarchy::customized_bytes(const CchTopology& topology) {
    const std::size_t core_size = topology.shape.core_size;
    return topology.upper_ends.size() * (sizeof(Shortcut) + sizeof(Halves)) +
           (core_size * core_size + topology.shape.size()) * sizeof(Weight);
}

std::size_t WeightedHierarchy::derived_bytes() const {
    std::size_t bytes = 0;
    for (const Lazy<QuantityColumn>& lazy : columns_) {
        if (const QuantityColumn* column = lazy.find()) bytes += std::span{*column}.size_bytes();
    }
    if (const Components* components = open_components_.find()) {
        bytes +=
            components->of.span().size_bytes() + 2 * (components->condensation.vertex_count() * sizeof(std::uint32_t) +
                                                      components->condensation.arc_count() * sizeof(Arc));
    }
    return bytes;
}

}  // namespace chemin

#include "engine/weighted_hierarchy.hpp"

#include <algorithm>
#include <random>

#include "engine/method/tuning.hpp"
#include "graph/algorithms/open_components.hpp"
#include "routing/search/hierarchy_query.hpp"
#include "routing/table/quantity_column.hpp"

namespace chemin {

void WeightedHierarchy::attach_columns(Method& method) const {
    method.column = [this, &costing = method.costing](std::size_t quantity) -> const QuantityColumn& {
        return columns_.at(quantity).get([&] { return sum_along_shortcuts(costing, hierarchy_, quantity); });
    };
    method.earns_columns = [this](std::span<const std::size_t> quantities, std::size_t cells) {
        const auto is_ready = [&](std::size_t quantity) { return columns_.at(quantity).is_ready(); };
        return std::ranges::all_of(quantities, is_ready) ||
               (*cells_without_columns_ += cells) * kTuning.shortcuts_per_pair_query > hierarchy_.halves.size();
    };
}

void WeightedHierarchy::attach_closures(Method& method) const {
    const Graph& graph = method.costing.graph();
    method.open_components = [this, &graph]() -> const Components& {
        return open_components_.get([&] { return find_open_components(graph, weights_); });
    };
    method.has_only_short_paths = [this, &graph] { return has_only_short_paths(graph); };
    if (method.hierarchy)
        method.main_part = [this]() -> const MainPart& { return main_part_.get([&] { return MainPart{hierarchy_}; }); };
}

// A pair with no path counts twice the mean, so that closing roads raises the result.
double usual_distance(std::size_t vertex_count, const std::function<Cost(Seed, Seed)>& distance) {
    constexpr std::size_t kPairs = 32;
    std::minstd_rand dice{vertex_count};
    double sum = 0;
    double connected = 0;
    for (std::size_t i = 0; i < kPairs; ++i) {
        const Seed source{VertexId{dice() % vertex_count}};
        const Cost cost = distance(source, {VertexId{dice() % vertex_count}});
        sum += cost < kInfinity ? static_cast<double>(cost) : 0;
        connected += cost < kInfinity ? 1 : 0;
    }
    // Even a lane that is 0 for all these pairs may be worth a great deal for another.
    return std::max(sum, 1.0) / std::max(connected, 1.0) * (2 - connected / kPairs);
}

double WeightedHierarchy::usual_distance() const {
    return usual_distance_.get([&] {
        HierarchyQuery query;
        return chemin::usual_distance(hierarchy_.size(), [&](Seed source, Seed target) {
            return query.run(hierarchy_, {{&source, 1}, {&target, 1}});
        });
    });
}

// A distance that the hierarchy finds is at most its longest climb plus its longest descent. And if any were too long
// to be found, one that is shorter by an arc at most would be found.
bool WeightedHierarchy::has_only_short_paths(const Graph& graph) const {
    return has_only_short_paths_.get([&] {
        Weight heaviest_turn = 0;
        Weight heaviest_vertex = 0;
        for (const Arc& arc : graph.out.items) heaviest_turn = std::max(heaviest_turn, arc.cost);
        for (const Weight weight : weights_.of_vertex)
            heaviest_vertex = std::max(heaviest_vertex, weight == StoredWeights::kClosed ? 0 : weight);
        const Cost heaviest_arc = heaviest_vertex + weights_.turning({{}, heaviest_turn});
        IdVector<Rank, BothWays<Weight>> longest(hierarchy_.size());
        BothWays<Weight> longest_of_all;
        for (std::size_t i = hierarchy_.size(); i-- > 0;) {
            for (const Direction direction : kDirections) {
                Weight own = 0;
                for (const auto [upper, weight] : hierarchy_.upward_shortcuts(Rank{i}, direction))
                    own = std::max(own, weight < Hierarchy::kMaxDistance ? weight + longest[upper][direction] : 0);
                longest[Rank{i}][direction] = std::min(own, Hierarchy::kMaxDistance);
                longest_of_all[direction] = std::max(longest_of_all[direction], own);
            }
        }
        return heaviest_arc + longest_of_all.forward + longest_of_all.backward < Hierarchy::kMaxDistance / 2;
    });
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
    if (const MainPart* main_part = main_part_.find()) bytes += main_part->bytes();
    if (const Components* components = open_components_.find()) {
        bytes += components->of.size() * sizeof(ComponentId) +
                 2 * (components->condensation.vertex_count() * sizeof(std::uint32_t) +
                      components->condensation.arc_count() * sizeof(Arc));
    }
    return bytes;
}

}  // namespace chemin

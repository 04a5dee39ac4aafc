#pragma once

#include <array>

#include "preprocess/hierarchy/cch_topology.hpp"
#include "routing/search/endpoints.hpp"
#include "routing/search/method.hpp"
#include "support/lazy.hpp"

namespace chemin {

/// The mean of `distance` between some pairs of vertices, which are the same in every call for one graph.
double usual_distance(std::size_t vertex_count, const std::function<Cost(Seed, Seed)>& distance);

/// A hierarchy for one set of weights, with what is derived from the two on first use. Any thread may call any member.
class WeightedHierarchy {
public:
    WeightedHierarchy(Hierarchy hierarchy, StoredWeights weights)
        : hierarchy_{std::move(hierarchy)}, weights_{std::move(weights)} {}

    const Hierarchy& hierarchy() const { return hierarchy_; }
    /// Gives a method, which this must outlive, its columns. Its roads must use the same quantities in every call.
    void attach_columns(Method& method) const;

    /// Tells a method, which this must outlive, how to learn what the roads that these weights close cut off.
    void attach_closures(Method& method) const;

    double usual_distance() const;

    /// What a customization of `topology` holds at first, and what has been derived from this one since.
    static std::size_t customized_bytes(const CchTopology& topology);
    std::size_t derived_bytes() const;

private:
    bool has_only_short_paths(const Graph& graph) const;

    Hierarchy hierarchy_;
    StoredWeights weights_;
    std::array<Lazy<QuantityColumn>, kColumnOfConditions + 1> columns_;
    std::shared_ptr<std::atomic<std::size_t>> cells_without_columns_ = std::make_shared<std::atomic<std::size_t>>();
    Lazy<Components> open_components_;
    Lazy<MainPart> main_part_;
    Lazy<double> usual_distance_;
    Lazy<bool> has_only_short_paths_;
};

}  // namespace chemin

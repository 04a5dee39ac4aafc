#pragma once

#include <algorithm>
#include <span>

#include "graph/hierarchy.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// Which vertices are joined to the main part of a hierarchy's graph, without the roads that its weights close. That
/// part is the strong component that holds most of the core.
class MainPart {
public:
    explicit MainPart(const Hierarchy& hierarchy);

    std::size_t vertex_count() const { return vertex_count_; }
    std::size_t bytes() const { return is_joined_.size() * sizeof(BothWays<bool>); }

    /// Whether a path leads from a source to the main part, and one from there to a target.
    bool joins(Endpoints ends) const {
        return std::ranges::any_of(ends.sources, [&](const Seed& seed) { return is_joined_[seed.vertex].forward; }) &&
               std::ranges::any_of(ends.targets, [&](const Seed& seed) { return is_joined_[seed.vertex].backward; });
    }

private:
    IdVector<VertexId, BothWays<bool>> is_joined_;
    std::size_t vertex_count_ = 0;
};

}  // namespace chemin

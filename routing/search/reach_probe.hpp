#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "routing/search/endpoints.hpp"
#include "routing/weights/costing.hpp"

namespace chemin {

/// Looks a little way along the roads that a request allows, to tell whether its options shut a place into a pocket. It
/// takes microseconds, where a search would learn the same by exhausting the rest of the map.
class ReachProbe {
public:
    /// How many vertices the seeds reach in `direction`, up to `limit`. Closures by traffic do not stop it.
    std::size_t run(const Costing& costing, Direction direction, std::span<const Seed> seeds, std::size_t limit);

    /// Whether the last run reached any of the seeds.
    bool has_reached(std::span<const Seed> seeds) const {
        return std::ranges::any_of(seeds, [&](const Seed& seed) { return is_reached_[seed.vertex]; });
    }

private:
    IdVector<VertexId, bool> is_reached_;
    std::vector<VertexId> reached_;
};

}  // namespace chemin

#pragma once

#include "routing/costing.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// Half of the landmarks' bound to the targets, less half of their bound from the sources.
class AverageLandmarkPotential {
public:
    struct Term {
        const Landmarks* landmarks;
        double cost_per_quantum;
        Landmarks::Row start;  ///< The least of the sources' lanes.
        Landmarks::Row goal;   ///< The most of the targets' lanes.
    };

    void aim(const Costing& costing, Endpoints ends);

    Cost operator()(VertexId vertex) const;
    /// The stored distances are rounded.
    Cost slack() const { return slack_; }

private:
    std::vector<Term> terms_;
    Cost slack_ = 0;
};

}  // namespace chemin

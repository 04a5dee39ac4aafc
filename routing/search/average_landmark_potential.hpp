#pragma once

#include "routing/search/endpoints.hpp"
#include "routing/weights/costing.hpp"

namespace chemin {

/// The landmarks' potential for a search from both ends: half of their bound to the targets, less half of their bound
/// from the sources. Satisfies `AveragePotential`.
class AverageLandmarkPotential {
public:
    /// The landmarks of one of the request's `BoundTerm`s.
    struct Term {
        const Landmarks* landmarks;
        double cost_per_quantum;
        Landmarks::Row start;  ///< In each lane, the least value of any source.
        Landmarks::Row goal;   ///< In each lane, the greatest value of any target.
    };

    /// Prepares for a search between `ends`.
    void aim(const Costing& costing, Endpoints ends);

    Cost operator()(VertexId vertex) const;
    /// The most by which rounding, of the stored distances and of the result, can make the potential inconsistent.
    Cost slack() const { return slack_; }

private:
    std::vector<Term> terms_;
    Cost slack_ = 0;
};

}  // namespace chemin

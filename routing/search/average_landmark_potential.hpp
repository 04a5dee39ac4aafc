#pragma once

#include "routing/search/endpoints.hpp"
#include "routing/search/method.hpp"

namespace chemin {

/// The landmarks' potential for a search from both ends: half of their bound to the targets, less half of their bound
/// from the sources. Satisfies `AveragePotential`.
class AverageLandmarkPotential {
public:
    /// The landmarks of one of the request's `BoundTerm`s.
    struct Term {
        const Landmarks* landmarks;
        double factor;
        Landmarks::Row start;  ///< In each lane, the least value of any source.
        Landmarks::Row goal;   ///< In each lane, the greatest value of any target.
    };

    /// Prepares for a search between `ends`.
    void aim(const Method& method, Endpoints ends);

    Cost operator()(VertexId vertex) const;
    /// The most by which rounding the result can make the potential inconsistent.
    Cost slack() const { return 2; }

private:
    std::vector<Term> terms_;
};

}  // namespace chemin

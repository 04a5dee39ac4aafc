#pragma once

#include <span>
#include <vector>

#include "routing/route.hpp"

namespace chemin {

/// A road that leaves an intersection.
struct Branch {
    DirectedEdge directed;
    Bearing bearing = 0;
    int angle = 0;  ///< The angle of the turn into it, in degrees. Right is positive.
    bool is_legal = false;
};

/// The roads that meet between two consecutive traversals of a leg. One object can be reused for a whole leg.
class Intersection {
public:
    /// Makes this the intersection between `before` and `after`. `network` must have roads.
    void move_to(const LiveNetwork& network, const Traversal& before, const Traversal& after);

    /// All branches, by rising bearing.
    std::span<const Branch> branches() const { return branches_; }
    /// The branch by which the leg arrives, and the one by which it leaves.
    const Branch& back() const { return branches_[back_]; }
    const Branch& taken() const { return branches_[taken_]; }

private:
    std::vector<Branch> unsorted_;
    std::vector<Branch> branches_;
    std::size_t back_ = 0;
    std::size_t taken_ = 0;
};

/// The heading in which a traversal starts, and in which it ends.
Bearing first_bearing(const Roads& roads, const Traversal& traversal);
Bearing last_bearing(const Roads& roads, const Traversal& traversal);

}  // namespace chemin

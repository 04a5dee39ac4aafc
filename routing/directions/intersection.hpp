#pragma once

#include <span>
#include <vector>

#include "routing/route.hpp"

namespace chemin {

/// A road that leaves an intersection.
struct Branch {
    DirectedEdge directed;
    Bearing bearing = 0;
    int angle = 0;  ///< Of the turn into it. Right is positive.
    bool is_legal = false;
};

/// The roads at the place where one traversal of a leg gives way to the next. It can be moved along a leg.
class Intersection {
public:
    void move_to(const LiveNetwork& network, const Traversal& before, const Traversal& after);

    /// By rising bearing.
    std::span<const Branch> branches() const { return branches_; }
    const Branch& back() const { return branches_[back_]; }
    const Branch& taken() const { return branches_[taken_]; }

private:
    std::vector<Branch> branches_;
    std::size_t back_ = 0;
    std::size_t taken_ = 0;
};

/// The heading in which a traversal starts, and in which it ends.
Bearing first_bearing(const Roads& roads, const Traversal& traversal);
Bearing last_bearing(const Roads& roads, const Traversal& traversal);

}  // namespace chemin

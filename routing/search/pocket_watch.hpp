#pragma once

#include "routing/search/astar.hpp"
#include "routing/search/reach_probe.hpp"

namespace chemin {

/// A potential that ends the search when the request's options turn out to shut its targets into a pocket.
///
/// A forward search would learn that only by exhausting the rest of the map. So each time that it has grown fourfold,
/// this looks as far back from the targets, which costs a small part of the search.
template <Potential P>
class PocketWatch {
public:
    /// All arguments but the potential must outlive it.
    PocketWatch(P potential, const Costing& costing, Endpoints ends, ReachProbe& probe)
        : potential_{potential}, costing_{costing}, ends_{ends}, probe_{probe} {}

    Cost operator()(VertexId vertex) {
        if (++calls_ == next_look_ && costing_.closes_roads() && !is_shut_in_) {
            is_shut_in_ = probe_.run(costing_, Direction::backward, ends_.targets, calls_) < calls_ &&
                          !probe_.has_reached(ends_.sources);
            next_look_ *= 4;
        }
        return is_shut_in_ ? kInfinity : potential_(vertex);
    }

private:
    P potential_;
    const Costing& costing_;
    Endpoints ends_;
    ReachProbe& probe_;
    std::size_t calls_ = 0;
    std::size_t next_look_ = 512;
    bool is_shut_in_ = false;
};

}  // namespace chemin

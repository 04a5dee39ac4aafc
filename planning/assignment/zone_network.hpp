#pragma once

#include "graph/array.hpp"
#include "planning/assignment/problem.hpp"

namespace chemin::assignment {

/// A planner's network of nodes and links, in which many trips share each origin. So one tree of shortest paths serves
/// all of them.
struct ZoneNetwork {
    struct Ends {
        VertexId from;
        VertexId to;
    };

    std::size_t node_count = 0;
    VertexId first_through{0};  ///< Those before it are zones, where trips may only begin and end.
    IdVector<LinkId, Ends> links;
    IdVector<PairId, Ends> pairs;  ///< Those of one origin follow each other.
};

class ZonePathFinder : public PathFinder {
public:
    /// `network` must outlive it.
    ZonePathFinder(const ZoneNetwork& network, std::size_t threads);

    void find_all(const LinkValues& costs, const Receiver& receive) override;

private:
    class Tree;
    struct Exit {
        VertexId to;
        LinkId link;
    };

    const ZoneNetwork& network_;
    std::size_t threads_;
    Lists<Exit, VertexId> exits_;
    std::vector<IdRange<PairId>> origins_;
};

}  // namespace chemin::assignment

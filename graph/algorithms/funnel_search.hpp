#pragma once

#include <optional>
#include <vector>

#include "graph/squares.hpp"
#include "support/min_heap.hpp"

namespace chemin {

/// A square's triangles, in a plane.
struct Mesh {
    Mesh(std::span<const Corner> corners, std::span<const Triangle> faces);

    /// The point of the mesh that is nearest to `point`.
    Vector nearest(Vector point) const;
    /// How far `point` lies inside the side from corner `side` of a triangle to the next.
    double depth(const Triangle& triangle, std::size_t side, Vector point) const;
    bool holds(const Triangle& triangle, Vector point) const;

    Plane plane;
    IdVector<CornerId, Vector> points;
    std::span<const Triangle> triangles;
};

/// The shortest paths from one point of a mesh to all its corners, and to one more point.
///
/// Pulls a funnel through each corridor of triangles, splitting it at every corner (Guibas, Hershberger, Leven, Sharir
/// and Tarjan, 1987). Corridors compete by taut length: one is dropped when its funnel's apex has a shorter path, which
/// is how a hole is passed on its better side.
class FunnelSearch {
public:
    FunnelSearch(const Mesh& mesh, Vector start, std::optional<Vector> goal = {});

    /// Infinite if there is no path.
    double metres_to(CornerId corner) const { return best_[corner].metres; }
    double metres_to_goal() const { return goal_bend_.metres; }
    /// The corners at which a path bends, from the start on. A path to a corner ends with it.
    std::vector<CornerId> path_to(CornerId corner) const { return trace(best_[corner]); }
    std::vector<CornerId> path_to_goal() const { return trace(goal_bend_); }
    /// How many funnels it took.
    std::size_t work() const { return funnels_.size(); }

private:
    using BendId = Id<struct BendTag>;
    struct Bend {
        Vector point;
        CornerId corner;
        BendId previous;
        double metres = std::numeric_limits<double>::infinity();
    };
    /// About to cross `side` of `triangle`. Its chain runs from the left end of that side over the apex to the right.
    struct Funnel {
        const Triangle* triangle;
        std::size_t side;
        std::vector<BendId> chain;
        std::size_t apex;
    };
    struct Entry {
        double key;
        std::size_t funnel;
    };

    Bend pulled(BendId from, Vector point, CornerId corner) const;
    BendId add_bend(BendId from, CornerId corner);
    std::size_t tangent(const Funnel& funnel, Vector point) const;
    void push(Funnel funnel);
    void advance(const Funnel& funnel);
    std::vector<CornerId> trace(Bend last) const;

    const Mesh& mesh_;
    std::optional<Vector> goal_;
    IdVector<BendId, Bend> bends_;
    IdVector<CornerId, Bend> best_;
    Bend goal_bend_;
    std::vector<Funnel> funnels_;
    MinHeap<Entry> queue_;
};

}  // namespace chemin

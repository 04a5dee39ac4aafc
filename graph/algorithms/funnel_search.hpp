#pragma once

#include <optional>
#include <vector>

#include "graph/squares.hpp"
#include "support/min_heap.hpp"

namespace chemin {

/// A square's navigation mesh, projected onto a plane in metres.
struct Mesh {
    /// `corners` must not be empty, and `faces` must outlive the mesh.
    Mesh(std::span<const Corner> corners, std::span<const Triangle> faces);

    /// The point of the mesh that is nearest to `point`.
    Vector nearest(Vector point) const;
    /// The distance of `point` from the line through corner `side` (0 to 2) and the next corner. Negative outside.
    double distance_inside(const Triangle& triangle, std::size_t side, Vector point) const;
    bool contains(const Triangle& triangle, Vector point) const;

    Plane plane;
    IdVector<CornerId, Vector> points;
    std::span<const Triangle> triangles;
};

/// The shortest paths from one point of a mesh to all its corners and, optionally, to a goal point.
///
/// Extends a funnel along each corridor of triangles, and splits it at every new corner (Guibas, Hershberger, Leven,
/// Sharir and Tarjan, 1987). Around a hole, several corridors reach the same corner. A funnel is dropped if a shorter
/// path to its apex is known, so each hole is passed on its better side.
class FunnelSearch {
public:
    /// Runs the search. `mesh` must outlive it. A `start` outside the mesh reaches nothing.
    FunnelSearch(const Mesh& mesh, Vector start, std::optional<Vector> goal = {});

    /// Infinite if there is no path.
    double metres_to(CornerId corner) const { return best_[corner].metres; }
    double metres_to_goal() const { return goal_bend_.metres; }
    /// The corners at which a path bends, from the start on. A path to a corner ends with it.
    std::vector<CornerId> path_to(CornerId corner) const { return trace(best_[corner]); }
    std::vector<CornerId> path_to_goal() const { return trace(goal_bend_); }
    /// A measure of the work that the search did.
    std::size_t funnel_count() const { return funnels_.size(); }

private:
    using BendId = Id<struct BendTag>;
    /// A vertex of a shortest path, `metres` from the start. The start and the goal have no `corner`.
    struct Bend {
        Vector point;
        CornerId corner;
        BendId previous;
        double metres = std::numeric_limits<double>::infinity();
    };
    /// A funnel that is about to cross `side` of `triangle`. `chain` runs from the left end of that side to the right
    /// end, by way of the apex, `chain[apex]`.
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

    /// The path to `from`, continued in a straight line to `point`.
    Bend extend(BendId from, Vector point, CornerId corner) const;
    BendId add_bend(BendId from, CornerId corner);
    /// The index in the funnel's chain of the last bend on the shortest path to `point`.
    std::size_t tangent(const Funnel& funnel, Vector point) const;
    void push(Funnel funnel);
    /// Crosses into the next triangle, and splits the funnel in two at that triangle's far corner.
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

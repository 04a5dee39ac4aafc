#include "graph/algorithms/funnel_search.hpp"

#include <algorithm>
#include <cassert>

#include "support/work_limit.hpp"

namespace chemin {
namespace {

/// Distances below this many metres are treated as rounding error.
constexpr double kTolerance = 1e-7;
/// Bounds the work. Only a mesh with many paths of equal length, as between rows of equal holes, comes near it.
constexpr std::size_t kMaxFunnelsPerTriangle = 200;

double norm(Vector vector) { return std::sqrt(dot(vector, vector)); }

}  // namespace

Mesh::Mesh(std::span<const Corner> corners, std::span<const Triangle> faces)
    : plane{corners.front().place}, triangles{faces} {
    for (const Corner& corner : corners) points.push_back(plane.project(corner.place));
}

double Mesh::distance_inside(const Triangle& triangle, std::size_t side, Vector point) const {
    assert(side < 3);
    const Vector from = points[triangle.corners[side]];
    const Vector along = points[triangle.corners[(side + 1) % 3]] - from;
    return cross(along, point - from) / norm(along);
}

bool Mesh::contains(const Triangle& triangle, Vector point) const {
    return distance_inside(triangle, 0, point) > -kTolerance && distance_inside(triangle, 1, point) > -kTolerance &&
           distance_inside(triangle, 2, point) > -kTolerance;
}

Vector Mesh::nearest(Vector point) const {
    Vector best = points.front() - point;
    for (const Triangle& triangle : triangles) {
        if (contains(triangle, point)) return point;
        for (std::size_t side = 0; side < 3; ++side) {
            const Vector from = points[triangle.corners[side]] - point;
            const Vector to = points[triangle.corners[(side + 1) % 3]] - point;
            best = std::ranges::min(best, from + (to - from) * closest_fraction(from, to), {}, norm);
        }
    }
    return point + best;
}

FunnelSearch::FunnelSearch(const Mesh& mesh, Vector start, std::optional<Vector> goal)
    : mesh_{mesh}, goal_{goal}, best_(mesh.points.size()) {
    const BendId root = bends_.add({start, {}, {}, 0});
    for (const Triangle& triangle : mesh.triangles) {
        if (!mesh.contains(triangle, start)) continue;
        if (goal && mesh.contains(triangle, *goal)) goal_bend_ = extend(root, *goal, {});
        const std::array ends{add_bend(root, triangle.corners[0]), add_bend(root, triangle.corners[1]),
                              add_bend(root, triangle.corners[2])};
        for (std::size_t side = 0; side < 3; ++side) {
            if (mesh.distance_inside(triangle, side, start) >= kTolerance)
                push({&triangle, side, {ends[(side + 1) % 3], root, ends[side]}, 1});
        }
    }
    while (!queue_.empty() && funnel_count() < kMaxFunnelsPerTriangle * mesh.triangles.size()) {
        const Funnel funnel = std::move(funnels_[queue_.pop().funnel]);
        const Bend& apex = bends_[funnel.chain[funnel.apex]];
        if (!apex.corner.valid() || apex.metres <= best_[apex.corner].metres + kTolerance) advance(funnel);
    }
}

FunnelSearch::Bend FunnelSearch::extend(BendId from, Vector point, CornerId corner) const {
    return {point, corner, from, bends_[from].metres + norm(point - bends_[from].point)};
}

FunnelSearch::BendId FunnelSearch::add_bend(BendId from, CornerId corner) {
    const Bend bend = extend(from, mesh_.points[corner], corner);
    if (bend.metres < best_[corner].metres) best_[corner] = bend;
    return bends_.add(bend);
}

// Walks outward from the apex for as long as a wall of the funnel hides the point.
std::size_t FunnelSearch::tangent(const Funnel& funnel, Vector point) const {
    const auto leftward = [&](std::size_t from, std::size_t to) {
        const Vector start = bends_[funnel.chain[from]].point;
        return cross(bends_[funnel.chain[to]].point - start, point - start);
    };
    std::size_t at = funnel.apex;
    while (at > 0 && leftward(at, at - 1) > kTolerance) --at;
    while (at >= funnel.apex && at + 1 < funnel.chain.size() && leftward(at, at + 1) < -kTolerance) ++at;
    return at;
}

void FunnelSearch::push(Funnel funnel) {
    if (!funnel.triangle->neighbours[funnel.side].valid()) return;
    WorkLimit::spend();
    queue_.push({bends_[funnel.chain[funnel.apex]].metres, funnels_.size()});
    funnels_.push_back(std::move(funnel));
}

void FunnelSearch::advance(const Funnel& funnel) {
    const Triangle& next = mesh_.triangles[funnel.triangle->neighbours[funnel.side].value];
    if (goal_ && mesh_.contains(next, *goal_)) {
        goal_bend_ =
            std::ranges::min(goal_bend_, extend(funnel.chain[tangent(funnel, *goal_)], *goal_, {}), {}, &Bend::metres);
    }
    const auto right = static_cast<std::size_t>(std::ranges::find(next.corners, funnel.triangle->corners[funnel.side]) -
                                                next.corners.begin());
    const std::size_t far = (right + 1) % 3;
    const std::size_t split = tangent(funnel, mesh_.points[next.corners[far]]);
    const BendId tip = add_bend(funnel.chain[split], next.corners[far]);

    const auto at = funnel.chain.begin() + static_cast<std::ptrdiff_t>(split);
    std::vector<BendId> left_chain(funnel.chain.begin(), at + 1);
    left_chain.push_back(tip);
    push({&next, far, std::move(left_chain), std::min(funnel.apex, split)});
    std::vector<BendId> right_chain{tip};
    right_chain.insert(right_chain.end(), at, funnel.chain.end());
    push({&next, right, std::move(right_chain), std::max(funnel.apex, split) - split + 1});
}

std::vector<CornerId> FunnelSearch::trace(Bend last) const {
    std::vector<CornerId> corners;
    for (; last.previous.valid(); last = bends_[last.previous]) {
        if (last.corner.valid()) corners.push_back(last.corner);
    }
    std::ranges::reverse(corners);
    return corners;
}

}  // namespace chemin

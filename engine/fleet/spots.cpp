#include "engine/fleet/spots.hpp"

#include "engine/bulk_work.hpp"

namespace chemin {
namespace {

/// A stop at a junction lies this far before it, so that it is on one road only.
constexpr Length kBeforeJunction{Length::kPerUnit};
constexpr int kStanceTolerance = 45;

/// The snap for a vehicle that has driven `at` along a directed edge.
Spot spot_on(const Roads& roads, Snap snap, DirectedEdge directed, Length at) {
    const Shape shape{roads, directed};
    const std::size_t segment = shape.segment_to(at);
    if (std::exchange(snap.junction, {}).valid()) {
        snap.edge = directed.edge();
        snap.segment = static_cast<std::uint32_t>(directed.forward() ? segment : shape.size() - 2 - segment);
        snap.offset = directed.forward() ? at : roads.length(directed) - at;
        snap.location = shape.point_at(at);
    }
    snap.usable = {directed.forward(), !directed.forward()};
    return {{snap, snap}, Stance{snap.location, bearing(shape.point(segment), shape.point(segment + 1))}};
}

std::vector<Spot> sides_of(const Costing& costing, const Snap& snap) {
    const Roads& roads = costing.roads();
    std::vector<Spot> spots;
    if (snap.junction.valid()) {
        const Length before = roads.exits[snap.junction].size() > 1 ? kBeforeJunction : Length{};
        for (const DirectedEdge exit : roads.exits[snap.junction]) {
            const Length at = std::max(roads.length(exit) - before, Length{roads.length(exit).count / 2});
            if (costing.allows(exit.reversed())) spots.push_back(spot_on(roads, snap, exit.reversed(), at));
        }
        return spots;
    }
    for (const Direction direction : kDirections) {
        const DirectedEdge directed{snap.edge, direction};
        if (snap.usable[direction])
            spots.push_back(spot_on(roads, snap, directed,
                                    directed.forward() ? snap.offset : roads.length(directed) - snap.offset));
    }
    return spots;
}

/// Nothing if it has no road.
std::optional<Waypoint> waypoint_of(Snapper& snapper, const Costing& costing, const FleetLocation& location,
                                    double radius) {
    if (location.stance) {
        const Waypoint facing{location.stance->on_road, std::min(radius, 50.0),
                              Heading{location.stance->bearing, kStanceTolerance}};
        if (snapper.nearest(costing, facing)) return facing;
    }
    const Waypoint plain{location.coordinate.value(), radius};
    return snapper.nearest(costing, plain) ? std::optional{plain} : std::nullopt;
}

}  // namespace

std::vector<std::vector<Spot>> find_spots(Query& query, const Method& method, std::span<const FleetSite> sites,
                                          double radius, bool continues_straight) {
    constexpr std::size_t kSitesPerBlock = 256;
    std::vector<std::vector<Spot>> spots(sites.size());
    const auto snap_block = [&](WorkspacePool::Lease& workspace, std::size_t first, std::size_t last) {
        Snapper& snapper = workspace.router().snapper();
        std::vector<Waypoint> waypoints;
        for (std::size_t i = first; i < last; ++i) {
            if (!sites[i].location.coordinate) continue;
            if (const auto found = waypoint_of(snapper, method.costing, sites[i].location, radius))
                waypoints.emplace_back(*found).number = i;
        }
        const std::vector<SnapCandidates> candidates = snapper.candidates(method, waypoints);
        for (std::size_t i = 0; i < waypoints.size(); ++i) {
            const auto& [nearest, fallback] = candidates[i];
            std::vector<Spot>& own = spots[waypoints[i].number];
            if (continues_straight && !sites[waypoints[i].number].is_depot && fallback.is_at(nearest) &&
                !nearest.square_access)
                own = sides_of(method.costing, nearest);
            if (own.empty()) own = {{candidates[i]}};
        }
    };
    for_each_block(query.transaction().workspaces(), sites.size(), kSitesPerBlock, Progress::unseen(), snap_block);
    return spots;
}

}  // namespace chemin

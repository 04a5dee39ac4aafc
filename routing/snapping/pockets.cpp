#include "routing/snapping/pockets.hpp"

#include <algorithm>

#include "routing/position.hpp"

namespace chemin {
namespace {

/// Traffic would leave such a snap no seeds, and no waypoint is to move for traffic.
bool is_at_closure(const LiveRoads& roads, const Snap& snap) {
    const auto is_closed = [&](Position at) {
        return roads.traits(roads.directed_edge_of[at.vertex]).has(Trait::closed);
    };
    return roads.closed_count > 0 && (std::ranges::any_of(departures(roads, snap), is_closed) ||
                                      std::ranges::any_of(arrivals(roads, snap), is_closed));
}

}  // namespace

Pockets::Pockets(const Method& method, std::size_t snap_count) : costing_{method.costing} {
    if (costing_.closes_roads() && method.main_part && 8 * snap_count * kOpen > costing_.graph().vertex_count() &&
        method.main_part().vertex_count() >= kOpen)
        main_part_ = &method.main_part();
}

std::size_t Pockets::room_at(const Snap& snap) {
    if (!costing_.closes_roads() || is_at_closure(costing_.roads(), snap)) return kOpen;
    if (snap.junction.valid() || snap.square_access) return room_along(snap);
    std::size_t room = 0;
    for (const Direction direction : kDirections) {
        Snap one_way = snap;
        one_way.usable[opposite(direction)] = false;
        if (snap.usable[direction] && room < kOpen) room = std::max(room, room_along(one_way));
    }
    return room;
}

std::size_t Pockets::room_along(const Snap& snap) {
    last_pocket_.reset();
    const BothWays<std::vector<Seed>> seeds{sources_at(costing_, snap), targets_at(costing_, snap)};
    if (main_part_ != nullptr && main_part_->joins({seeds.forward, seeds.backward})) return kOpen;
    std::size_t room = kOpen;
    for (const Direction direction : kDirections) {
        const std::size_t reached = probes_[direction].run(costing_, direction, seeds[direction], room);
        if (reached < std::exchange(room, reached)) last_pocket_ = direction;
    }
    return room;
}

bool Pockets::is_in_last_pocket(const Snap& snap) const {
    if (!last_pocket_) return false;
    return std::ranges::all_of((*last_pocket_ == Direction::forward ? sources_at : targets_at)(costing_, snap),
                               [&](const Seed& seed) {
                                   return probes_[*last_pocket_].has_reached({&seed, 1});
                               });
}

}  // namespace chemin

#include "routing/directions/roundabout.hpp"

#include "routing/directions/road_names.hpp"

namespace chemin {
namespace {

/// Round a ring shorter than the first, one sees all arms at once. One must be longer than the second to go by its
/// name.
constexpr Length kLongestSmallRing{420};
constexpr Length kShortestRotary{850};

bool is_on_ring(const Roads& roads, DirectedEdge directed) { return roads.traits(directed).has(Trait::roundabout); }

/// A service road is an arm as any street is, unless it is mapped as a driveway or the like.
bool is_arm(const Roads& roads, DirectedEdge directed) {
    if (!is_driveway(roads, directed)) return true;
    if (roads.road(directed).road_class != RoadClass::service) return false;
    return roads.ways ? roads.ways->attributes[roads.way_of(directed.edge())].is_driveway == 0
                      : !roads.traits(directed).has(Trait::destination_only);
}

struct RingShape {
    Length length;
    std::vector<Bearing> arms;

    /// Follows the ring from `start`, until it closes or has proved long.
    RingShape(const Roads& roads, DirectedEdge start) {
        for (DirectedEdge directed = start; length < kShortestRotary;) {
            length += roads.length(directed);
            const DirectedEdge back = directed.reversed();
            for (const DirectedEdge exit : roads.exits[roads.start(back)]) {
                if (!is_on_ring(roads, exit)) {
                    if (is_arm(roads, exit)) arms.push_back(roads.start_bearing(exit));
                } else if (exit != back && roads.is_open(exit)) {
                    directed = exit;
                }
            }
            if (directed == back.reversed() && roads.start(directed) != roads.end(directed)) break;
            if (directed == start) return;
        }
        length = kShortestRotary;
    }

    /// Whether left, right and straight on tell its arms apart.
    bool is_like_crossroads() const {
        const auto has_neighbour = [&](const Bearing& arm) {
            return std::ranges::any_of(
                arms, [&](const Bearing& other) { return &other != &arm && std::abs(turn_angle(arm, other)) < 60; });
        };
        return length <= kLongestSmallRing && arms.size() <= 4 && std::ranges::none_of(arms, has_neighbour);
    }
};

/// How many ways out the leg goes past at a node of the ring.
int exits_passed(const Roads& roads, const Intersection& node) {
    const auto ring_branch = [&](bool leads_on) -> const Branch* {
        const Branch& used = leads_on ? node.taken() : node.back();
        if (is_on_ring(roads, used.directed)) return &used;
        for (const Branch& branch : node.branches()) {
            if (is_on_ring(roads, branch.directed) && &branch != &node.taken() && &branch != &node.back() &&
                roads.is_open(leads_on ? branch.directed : branch.directed.reversed()))
                return &branch;
        }
        return nullptr;
    };
    const Branch* onward = ring_branch(true);
    const Branch* behind = ring_branch(false);
    const bool enters = behind != &node.back();
    const bool leaves = onward != &node.taken();
    // Those that it passes lie beyond the taken branch, as seen from where the ring goes on or, on entering, comes
    // from.
    const Branch* inner = leaves ? onward : behind;
    const auto is_passed = [&](const Branch& branch) {
        if (&branch == &node.taken() || &branch == &node.back() || is_on_ring(roads, branch.directed)) return false;
        if (!roads.is_open(branch.directed) || !is_arm(roads, branch.directed)) return false;
        if (!enters && !leaves) return true;
        return inner != nullptr && (branch.angle - node.taken().angle) * (node.taken().angle - inner->angle) > 0;
    };
    return static_cast<int>(std::ranges::count_if(node.branches(), is_passed));
}

}  // namespace

RoundaboutPassage pass_roundabout(const LiveNetwork& network, std::span<const Traversal> traversals,
                                  std::size_t first) {
    const Roads& roads = *network.roads;
    RoundaboutPassage passage{{ManeuverType::roundabout}, {}, first};
    Intersection node;
    int passed = 0;
    Length driven;
    for (; passage.exit < traversals.size(); ++passage.exit) {
        if (passage.exit == 0) continue;
        node.move_to(network, traversals[passage.exit - 1], traversals[passage.exit]);
        if (passage.exit == first)
            passage.entry.direction = turn_direction_of(std::clamp(node.taken().angle, -175, 175));
        passed += exits_passed(roads, node);
        if (!is_on_ring(roads, traversals[passage.exit].directed)) break;
        driven += roads.length(traversals[passage.exit].directed);
    }
    const bool leaves = passage.exit < traversals.size();
    if (leaves)
        passage.leaving = {ManeuverType::exit_roundabout, turn_direction_of(std::clamp(node.taken().angle, -175, 175))};
    if (first == 0) return passage;

    const DirectedEdge from = traversals[first - 1].directed;
    const DirectedEdge ring = traversals[first].directed;
    const DirectedEdge onto = leaves ? traversals[passage.exit].directed : from;
    const bool has_own_name = !roads.text(roads.road(ring).name).empty() && !is_same_road(roads, from, ring) &&
                              !is_same_road(roads, ring, onto);
    const bool is_rotary = has_own_name && RingShape{roads, ring}.length >= kShortestRotary;
    if (is_rotary) passage.entry.type = ManeuverType::rotary;
    if (!leaves) return passage;

    if (is_rotary) passage.leaving->type = ManeuverType::exit_rotary;
    passage.entry.exit = passage.leaving->exit = passed + 1;
    constexpr Length kPastTheFlare{300};
    passage.angle = turn_angle(opposite(bearing_along(roads, from.reversed(), kPastTheFlare)),
                               bearing_along(roads, onto, kPastTheFlare));
    // All the way round is a turn to the side of the island.
    if (std::abs(passage.angle) > 150 && passed > 0) passage.angle = roads.drives_on_left(from) ? 180 : -180;
    if (passage.exit > first && driven < kLongestSmallRing && std::abs(passage.angle) < 150 &&
        RingShape{roads, ring}.is_like_crossroads()) {
        passage.entry = {ManeuverType::roundabout_turn, turn_direction_of(passage.angle), passed + 1};
        passage.leaving.reset();
    }
    passage.entry.passage_angle = passage.angle;
    return passage;
}

}  // namespace chemin

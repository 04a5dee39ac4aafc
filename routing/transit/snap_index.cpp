#include "routing/transit/snap_index.hpp"

#include "routing/table/direct_route.hpp"

namespace chemin::transit {
namespace {

Cost hundredths(Seconds time) { return Cost{time.count()} * Duration::kPerUnit; }

/// Calls `visit(key, cost)` for each rank above a doorstep that costs at most `limit`. Without a hierarchy, the keys
/// are vertices: all in reach if it `spreads`, and otherwise its own.
void climb_from(StreetSearch& search, const Doorstep& doorstep, Direction direction, Cost limit, bool spreads,
                auto visit) {
    const Costing& costing = search.method.costing;
    const Hierarchy* hierarchy = search.method.hierarchy.get();
    SearchTree& tree = search.tree;
    tree.reset(costing.graph().vertex_count());
    for (const Seed& seed : (direction == Direction::forward ? sources_at : targets_at)(costing, doorstep.snap))
        tree.relax(hierarchy != nullptr ? VertexId{hierarchy->rank_of[seed.vertex].value} : seed.vertex,
                   seed.cost + doorstep.approach.count, {});
    while (tree.min_key() <= limit) {
        const VertexId key = tree.settle();
        const Cost cost = tree.cost(key);
        const auto relax = [&](VertexId other, Cost weight) {
            if (cost + weight <= limit) tree.relax(other, cost + weight, key);
        };
        if (hierarchy != nullptr) {
            // A rank that is cheaper to come down to lies on no shortest path that climbs through it (stall-on-demand).
            const auto is_shorter = [&](Shortcut down) {
                return tree.cost(VertexId{down.upper.value}) + down.weight < cost;
            };
            const auto downward = hierarchy->upward_shortcuts(Rank{key.value}, opposite(direction));
            bool is_stalled = false;
            for (auto down = downward.begin(); down != downward.end() && !is_stalled; ++down)
                is_stalled = is_shorter(*down);
            if (is_stalled) continue;
            for (const Shortcut up : hierarchy->upward_shortcuts(Rank{key.value}, direction))
                relax(VertexId{up.upper.value}, up.weight);
        } else if (spreads) {
            direction == Direction::forward ? for_each_arc<Direction::forward>(costing.graph(), costing, key, relax)
                                            : for_each_arc<Direction::backward>(costing.graph(), costing, key, relax);
        }
        visit(key.value, cost);
    }
}

}  // namespace

SnapIndex::SnapIndex(StreetSearch& search, std::span<const std::optional<Doorstep>> doorsteps, Direction direction,
                     Seconds radius)
    : doorsteps_{doorsteps}, direction_{direction} {
    for (std::uint32_t index = 0; index < doorsteps.size(); ++index) {
        if (!doorsteps[index]) continue;
        climb_from(search, *doorsteps[index], opposite(direction), hundredths(radius), false,
                   [&](std::uint32_t key, Cost cost) {
                       buckets_[key].push_back({index, static_cast<Weight>(cost)});
                   });
        for_each_edge_at(search.method.costing.roads(), doorsteps[index]->snap,
                         [&](EdgeId edge) { by_edge_.emplace(edge.value, index); });
    }
    for (auto& [key, bucket] : buckets_) std::ranges::sort(bucket, {}, &Entry::cost);
}

std::vector<SnapIndex::Found> SnapIndex::near(StreetSearch& search, const Doorstep& centre, Seconds limit) const {
    const Cost most = hundredths(limit);
    std::vector<Cost>& least = search.least;
    least.resize(std::max(least.size(), doorsteps_.size()), kInfinity);
    std::vector<Found> found;
    const auto offer = [&](std::uint32_t index, Cost cost) {
        if (least[index] == kInfinity) found.push_back({index, {}});
        least[index] = std::min(least[index], cost);
    };
    climb_from(search, centre, direction_, most, true, [&](std::uint32_t key, Cost cost) {
        const auto bucket = buckets_.find(key);
        if (bucket == buckets_.end()) return;
        for (const Entry& entry : bucket->second) {
            if (cost + entry.cost > most) break;
            offer(entry.index, cost + entry.cost);
        }
    });

    std::vector<std::uint32_t> beside;
    for_each_edge_at(search.method.costing.roads(), centre.snap, [&](EdgeId edge) {
        for (auto [entry, end] = by_edge_.equal_range(edge.value); entry != end; ++entry)
            beside.push_back(entry->second);
    });
    std::ranges::sort(beside);
    beside.erase(std::unique(beside.begin(), beside.end()), beside.end());
    for (const std::uint32_t index : beside) {
        const Doorstep& other = *doorsteps_[index];
        const bool is_forward = direction_ == Direction::forward;
        Cell cell;
        try_direct(search.method.costing, (is_forward ? centre : other).snap, (is_forward ? other : centre).snap, cell);
        if (const Cost cost = cell.cost + (centre.approach + other.approach).count; cost <= most) offer(index, cost);
    }

    for (Found& one : found)
        one.time = Seconds{(std::exchange(least[one.index], kInfinity) + Duration::kPerUnit - 1) / Duration::kPerUnit};
    std::ranges::sort(found, {}, [](const Found& one) { return std::int64_t{one.time.count()} << 32 | one.index; });
    return found;
}

}  // namespace chemin::transit

#include "routing/transit/snap_index.hpp"

#include "routing/table/direct_route.hpp"
#include "support/sorted.hpp"

namespace chemin::transit {
namespace {

Cost hundredths(Seconds time) { return Cost{time.count()} * Duration::kPerUnit; }

Seconds rounded_up(Cost cost) { return Seconds{(cost + Duration::kPerUnit - 1) / Duration::kPerUnit}; }

/// Along one road or across a square. Infinite if there is no such way.
Cost direct_cost(const Costing& costing, const Doorstep& from, const Doorstep& to) {
    if (from.snap.input_location == to.snap.input_location) return 0;
    Cell cell;
    try_direct(costing, from.snap, to.snap, cell);
    return cell.has_route() ? (cell.duration + from.approach + to.approach).count : kInfinity;
}

/// Those that are within the limit, and are not reached sooner through another.
std::vector<UpwardSearch::Entrance> useful_entrances(const UpwardSearch& search, Cost limit, auto across_core) {
    std::vector<UpwardSearch::Entrance> all;
    std::ranges::copy_if(search.entrances(), std::back_inserter(all),
                         [&](auto entrance) { return entrance.distance <= limit; });
    std::ranges::sort(all, {}, &UpwardSearch::Entrance::distance);
    std::vector<UpwardSearch::Entrance> kept;
    for (const UpwardSearch::Entrance entrance : all) {
        const auto leads_there = [&](auto nearer) {
            return nearer.distance + across_core(nearer.rank, entrance.rank) <= entrance.distance;
        };
        if (std::ranges::none_of(kept, leads_there)) kept.push_back(entrance);
    }
    return kept;
}

/// A query only enters the core. The doorsteps of the index cross it, so that its buckets there hold whole distances.
enum class Side : std::uint8_t { query, index };

void climb_hierarchy(StreetSearch& search, std::span<const Seed> seeds, Direction direction, Cost limit, Side side,
                     auto visit) {
    const Hierarchy& hierarchy = *search.method.hierarchy;
    const bool is_forward = direction == Direction::forward;
    HierarchyQuery& query = search.finder.hierarchy_query();
    query.run(hierarchy, is_forward ? Endpoints{seeds, {}} : Endpoints{{}, seeds});
    const UpwardSearch& climbed = query.searches()[direction];
    WorkLimit::spend(climbed.settled().size());
    for (const Rank rank : climbed.settled()) {
        if (climbed.distance(rank) <= limit) visit(rank.value, climbed.distance(rank));
    }
    const auto across_core = [&](Rank near, Rank far) {
        return is_forward ? hierarchy.core_distance(near, far) : hierarchy.core_distance(far, near);
    };
    const std::vector<UpwardSearch::Entrance> entrances = useful_entrances(climbed, limit, across_core);
    if (side == Side::query || entrances.empty()) {
        for (const auto& [rank, distance] : entrances) visit(rank.value, distance);
        return;
    }
    for (const Rank rank : IdRange<Rank>{hierarchy.core_start().value, hierarchy.size()}) {
        Weight least = Hierarchy::kMaxDistance;
        for (const auto& [entrance, distance] : entrances)
            least = std::min(least, distance + across_core(entrance, rank));
        if (least <= limit) visit(rank.value, least);
    }
}

/// Calls `visit(key, cost)` for the buckets of a doorstep that cost at most `limit`, in the counts of `Duration`.
void climb_from(StreetSearch& search, const Doorstep& doorstep, Direction direction, Cost limit, Side side,
                auto visit) {
    const Costing& costing = search.method.costing;
    const std::vector<Seed> seeds = (direction == Direction::forward ? sources_at : targets_at)(costing, doorstep.snap);
    const double per_count = costing.cost_per_unit() / Duration::kPerUnit;
    const auto rest = static_cast<Cost>(static_cast<double>(limit - doorstep.approach.count) * per_count);
    const auto reach = [&](std::uint32_t key, Cost cost) {
        visit(key, std::llrint(static_cast<double>(cost) / per_count) + doorstep.approach.count);
    };
    if (search.method.hierarchy) return climb_hierarchy(search, seeds, direction, rest, side, reach);
    if (side == Side::index) {
        for (const Seed& seed : seeds) {
            if (seed.cost <= rest) reach(seed.vertex.value, seed.cost);
        }
        return;
    }
    SearchTree& tree = search.finder.tree();
    tree.reset(costing.graph().vertex_count());
    for (const Seed& seed : seeds) tree.relax(seed.vertex, seed.cost, {});
    const auto settled = [&](VertexId vertex, Cost cost) { reach(vertex.value, cost); };
    direction == Direction::forward ? grow<Direction::forward>(tree, costing.graph(), costing, rest + 1, settled)
                                    : grow<Direction::backward>(tree, costing.graph(), costing, rest + 1, settled);
}

}  // namespace

SnapIndex::SnapIndex(StreetSearch& search, std::span<const std::optional<Doorstep>> doorsteps, Direction direction,
                     Seconds radius)
    : doorsteps_{doorsteps}, direction_{direction} {
    for (std::uint32_t index = 0; index < doorsteps.size(); ++index) {
        if (!doorsteps[index]) continue;
        climb_from(search, *doorsteps[index], opposite(direction), hundredths(radius), Side::index,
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
    climb_from(search, centre, direction_, most, Side::query, [&](std::uint32_t key, Cost cost) {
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
    sort_unique(beside);
    for (const std::uint32_t index : beside) {
        const Doorstep& other = *doorsteps_[index];
        const Costing& costing = search.method.costing;
        const Cost cost = direction_ == Direction::forward ? direct_cost(costing, centre, other)
                                                           : direct_cost(costing, other, centre);
        if (cost <= most) offer(index, cost);
    }

    for (Found& one : found) one.time = rounded_up(std::exchange(least[one.index], kInfinity));
    return found;
}

}  // namespace chemin::transit

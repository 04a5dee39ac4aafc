#include "preprocess/landmark_selection.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <random>
#include <utility>

#include <tbb/parallel_invoke.h>

#include "graph/algorithms/connectivity.hpp"
#include "graph/algorithms/landmark_table.hpp"

namespace chemin {
namespace {

constexpr std::size_t kCandidates = 160;
constexpr std::size_t kSamplePairs = 4000;

using Distances = IdVector<Rank, Weight>;

/// Pairs of vertices to try landmarks on. Each lies in the largest strong component of one weak component.
struct Sample {
    std::vector<BothWays<VertexId>> pairs;         ///< A source (`forward`) and a target (`backward`).
    IdVector<VertexId, ComponentId> component_of;  ///< The weak component, but only within those strong ones.
};

Sample draw_sample(const Graph& graph) {
    Partition weak = weak_components(graph);
    const Partition strong = strong_components(graph);
    const auto largest = largest_parts(strong, weak, std::vector<std::int64_t>(graph.vertex_count(), 1));
    for (const VertexId vertex : graph.vertices()) {
        if (strong.of[vertex] != largest[weak.of[vertex]]) weak.of[vertex] = {};
    }
    const auto members = Lists<VertexId, ComponentId>::group(weak.count, [&](auto emit) {
        for (const VertexId vertex : graph.vertices()) {
            if (weak.of[vertex].valid()) emit(weak.of[vertex], vertex);
        }
    });
    Sample sample{{}, std::move(weak.of)};
    for (std::mt19937 random; sample.pairs.size() < kSamplePairs;) {
        const VertexId from = members.items[random() % members.items.size()];
        const std::span<const VertexId> others = members[sample.component_of[from]];
        sample.pairs.push_back({from, others[random() % others.size()]});
    }
    return sample;
}

/// The part of a hierarchy that the sample's vertices reach by climbing, as in RPHAST. Distances within it are exact,
/// and it hardly grows with the map. It has only what `run_phast` reads, and the vertex of each rank.
Hierarchy part_above(const Hierarchy& whole, const Sample& sample) {
    IdVector<Rank, Rank> new_rank(whole.size());
    for (const auto& [source, target] : sample.pairs) {
        for (Rank rank : {whole.rank_of[source], whole.rank_of[target]}) {
            for (; rank.valid() && !new_rank[rank].valid(); rank = whole.parents[rank]) new_rank[rank] = rank;
        }
    }
    std::vector<Rank> kept;
    for (Rank& rank : new_rank) {
        if (rank.valid()) kept.push_back(std::exchange(rank, Rank{kept.size()}));
    }
    std::vector<VertexId> vertices;
    std::vector<Rank> parents;
    std::vector<std::uint32_t> first{0};
    std::vector<Shortcut> shortcuts;
    for (const Rank rank : kept) {
        vertices.push_back(whole.vertex_of[rank]);
        parents.push_back(whole.parents[rank].valid() ? new_rank[whole.parents[rank]] : Rank{});
        for (const Direction direction : kDirections) {
            for (const auto [upper, weight] : whole.upward_shortcuts(rank, direction))
                shortcuts.push_back({new_rank[upper], weight});
            first.push_back(static_cast<std::uint32_t>(shortcuts.size()));
        }
    }
    return {.vertex_of = std::move(vertices),
            .shortcuts{std::move(first), Array<Shortcut>{std::move(shortcuts)}},
            .parents = std::move(parents)};
}

class LandmarkSelection {
public:
    LandmarkSelection(const Hierarchy& whole, const Sample& sample) : hierarchy_{part_above(whole, sample)} {
        std::map<VertexId, Rank> rank_of;
        for (const auto& [source, target] : sample.pairs) rank_of[source] = rank_of[target] = {};
        for (const Rank rank : hierarchy_.vertex_of.ids()) {
            const VertexId vertex = hierarchy_.vertex_of[rank];
            if (sample.component_of[vertex].valid()) members_[sample.component_of[vertex]].push_back(rank);
            if (const auto sampled = rank_of.find(vertex); sampled != rank_of.end()) sampled->second = rank;
        }
        for (const auto& [source, target] : sample.pairs) pairs_.push_back({rank_of[source], rank_of[target]});
    }

    LandmarkSites run(Progress& progress) {
        spread_candidates(progress);
        std::vector<Weight> bounds(pairs_.size());
        std::array<const Lane*, Landmarks::kLanes> chosen{};
        for (const Lane*& lane : chosen) {
            lane = &*std::ranges::max_element(lanes_, {}, [&](const Lane& option) { return option.sum_with(bounds); });
            std::ranges::transform(bounds, lane->bounds, bounds.begin(), std::ranges::max);
        }
        return sites_of(chosen);
    }

private:
    /// A candidate for one lane of `Landmarks::Row`: a direction, and one landmark in each weak component. No path
    /// joins two components, so one sweep serves them all.
    struct Lane {
        std::vector<Rank> roots;
        Direction direction;
        std::vector<Weight> bounds{};  ///< The lower bound that it gives for each pair of the sample.

        /// The sum of the sample's bounds if this lane joined those that gave the `known` bounds.
        Cost sum_with(std::span<const Weight> known) const {
            Cost sum = 0;
            for (std::size_t i = 0; i < known.size(); ++i) sum += std::max(known[i], bounds[i]);
            return sum;
        }
    };

    /// Picks each candidate as far as possible, by round trip, from the earlier ones, and adds a lane for each
    /// direction.
    void spread_candidates(Progress& progress) {
        Distances round_trips(hierarchy_.size(), std::numeric_limits<Weight>::max());
        BothWays<Distances> distances;
        for (std::size_t count = 0; count < kCandidates; ++count) {
            std::vector<Rank> roots;
            for (const auto& [component, ranks] : members_)
                roots.push_back(std::ranges::max(ranks, {}, [&](Rank rank) { return round_trips[rank]; }));
            tbb::parallel_invoke([&] { run_phast(hierarchy_, roots, Direction::forward, distances.forward); },
                                 [&] { run_phast(hierarchy_, roots, Direction::backward, distances.backward); });
            for (const auto& [component, ranks] : members_) {
                for (const Rank rank : ranks) {
                    round_trips[rank] = std::min(round_trips[rank], distances.forward[rank] + distances.backward[rank]);
                    farthest_ = std::max({farthest_, distances.forward[rank], distances.backward[rank]});
                }
            }
            for (const Direction direction : kDirections) {
                Lane& lane = lanes_.emplace_back(Lane{roots, direction});
                for (const BothWays<Rank>& pair : pairs_) {
                    const Weight near = distances[direction][pair[direction]];
                    lane.bounds.push_back(std::max(distances[direction][pair[opposite(direction)]], near) - near);
                }
            }
            progress.reach(static_cast<double>(count) / kCandidates);
        }
    }

    LandmarkSites sites_of(std::span<const Lane* const> chosen) const {
        std::vector<Direction> directions;
        for (const Lane* lane : chosen) directions.push_back(lane->direction);
        const auto roots = Lists<VertexId, std::size_t>::group(chosen.size(), [&](auto emit) {
            for (std::size_t lane = 0; lane < chosen.size(); ++lane) {
                for (const Rank root : chosen[lane]->roots) emit(lane, hierarchy_.vertex_of[root]);
            }
        });
        return {farthest_ / Landmarks::kMaxDistance + 1, std::move(directions), {roots.first, roots.items}};
    }

    Hierarchy hierarchy_;
    std::map<ComponentId, std::vector<Rank>> members_;  ///< Where each weak component's landmarks may stand.
    std::vector<BothWays<Rank>> pairs_;
    std::vector<Lane> lanes_;
    Weight farthest_ = 0;
};

}  // namespace

LandmarkSites select_landmarks(const Graph& graph, const Hierarchy& hierarchy, Progress& progress) {
    assert(hierarchy.size() == graph.vertex_count());
    return LandmarkSelection{hierarchy, draw_sample(graph)}.run(progress);
}

}  // namespace chemin

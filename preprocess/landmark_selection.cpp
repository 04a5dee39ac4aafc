#include "preprocess/landmark_selection.hpp"

#include <algorithm>
#include <cassert>
#include <random>

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include "graph/algorithms/connectivity.hpp"

namespace chemin {
namespace {

constexpr std::size_t kCandidates = 160;
constexpr std::size_t kSamplePairs = 4000;

using Distances = IdVector<Rank, Weight>;

/// Computes the distances from the nearest root to all vertices or, backward, from all vertices to it: one search up
/// the hierarchy, and one sweep down (Delling, Goldberg, Nowatzyk and Werneck, "PHAST", 2011).
void run_phast(const Hierarchy& hierarchy, std::span<const Rank> roots, Direction direction, Distances& distances) {
    distances.assign(hierarchy.size(), Hierarchy::kMaxDistance);
    for (const Rank root : roots) {
        distances[root] = 0;
        for (Rank rank = root; rank.valid(); rank = hierarchy.parents[rank]) {
            for (const auto [upper, weight] : hierarchy.upward_shortcuts(rank, direction))
                distances[upper] = std::min(distances[upper], distances[rank] + weight);
        }
    }
    for (std::size_t i = hierarchy.size(); i-- > 0;) {
        Weight least = distances[Rank{i}];
        for (const auto [upper, weight] : hierarchy.upward_shortcuts(Rank{i}, opposite(direction)))
            least = std::min(least, distances[upper] + weight);
        distances[Rank{i}] = least;
    }
}

class LandmarkSelection {
public:
    LandmarkSelection(const Graph& graph, const Hierarchy& hierarchy) : hierarchy_{hierarchy} {
        const Partition weak = weak_components(graph);
        const Partition strong = strong_components(graph);
        const auto largest = largest_parts(strong, weak, std::vector<std::int64_t>(graph.vertex_count(), 1));
        members_ = Lists<Rank, ComponentId>::group(weak.count, [&](auto emit) {
            for (const Rank rank : hierarchy.vertex_of.ids()) {
                const VertexId vertex = hierarchy.vertex_of[rank];
                if (strong.of[vertex] == largest[weak.of[vertex]]) emit(weak.of[vertex], rank);
            }
        });
        std::mt19937 random;
        while (pairs_.size() < kSamplePairs) {
            const Rank from = members_.items[random() % members_.items.size()];
            const std::span<const Rank> others = members_[weak.of[hierarchy.vertex_of[from]]];
            pairs_.push_back({from, others[random() % others.size()]});
        }
    }

    Landmarks run(Progress& progress) {
        spread_candidates(progress);
        std::vector<Weight> bounds(pairs_.size());
        std::array<const Lane*, Landmarks::kLanes> chosen{};
        for (const Lane*& lane : chosen) {
            lane = &*std::ranges::max_element(lanes_, {}, [&](const Lane& option) { return option.sum_with(bounds); });
            std::ranges::transform(bounds, lane->bounds, bounds.begin(), std::ranges::max);
        }
        return tabulate(chosen);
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
            for (const ComponentId component : members_.ids())
                roots.push_back(
                    std::ranges::max(members_[component], {}, [&](Rank rank) { return round_trips[rank]; }));
            tbb::parallel_invoke([&] { run_phast(hierarchy_, roots, Direction::forward, distances.forward); },
                                 [&] { run_phast(hierarchy_, roots, Direction::backward, distances.backward); });
            for (const Rank rank : members_.items) {
                round_trips[rank] = std::min(round_trips[rank], distances.forward[rank] + distances.backward[rank]);
                farthest_ = std::max({farthest_, distances.forward[rank], distances.backward[rank]});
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

    Landmarks tabulate(std::span<const Lane* const> chosen) const {
        const Weight quantum = farthest_ / Landmarks::kMaxDistance + 1;
        const AlignedBuffer<Landmarks::Row> rows{hierarchy_.size()};
        // Four lanes at a time: a compromise between passes over the rows and memory for the distances.
        std::array<Distances, 4> distances;
        for (std::size_t first = 0; first < chosen.size(); first += distances.size()) {
            tbb::parallel_for(std::size_t{0}, distances.size(), [&](std::size_t i) {
                run_phast(hierarchy_, chosen[first + i]->roots, chosen[first + i]->direction, distances[i]);
            });
            tbb::parallel_for(std::size_t{0}, hierarchy_.size(), [&](std::size_t vertex) {
                for (std::size_t i = 0; i < distances.size(); ++i) {
                    const Weight quanta = std::min<Weight>(distances[i][hierarchy_.rank_of[VertexId{vertex}]] / quantum,
                                                           Landmarks::kMaxDistance);
                    rows.items[vertex].lanes[first + i] = static_cast<std::uint16_t>(
                        chosen[first + i]->direction == Direction::backward ? quanta
                                                                            : Landmarks::kMaxDistance - quanta);
                }
            });
        }
        return {quantum, rows};
    }

    const Hierarchy& hierarchy_;
    Lists<Rank, ComponentId> members_;   ///< For each weak component, the ranks in its largest strong one.
    std::vector<BothWays<Rank>> pairs_;  ///< The sample: a source (`forward`) and a target (`backward`).
    std::vector<Lane> lanes_;
    Weight farthest_ = 0;
};

}  // namespace

Landmarks select_landmarks(const Graph& graph, const Hierarchy& hierarchy, Progress& progress) {
    assert(hierarchy.size() == graph.vertex_count());
    return LandmarkSelection{graph, hierarchy}.run(progress);
}

}  // namespace chemin

#include "preprocess/landmarks.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <random>
#include <utility>

#include "graph/algorithms/connectivity.hpp"
#include "support/aligned_buffer.hpp"
#include "support/parallel.hpp"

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

/// Pairs of vertices to try landmarks on. Each lies in the main part of one island: the largest strong component of a
/// weak one. A landmark anywhere else, such as behind a closed road, would have no distance to or from most vertices.
struct Sample {
    std::vector<BothWays<VertexId>> pairs;         ///< A source (`forward`) and a target (`backward`).
    IdVector<VertexId, ComponentId> component_of;  ///< The island, but only within its main part.
};

Sample draw_sample(const Components& components) {
    const Partition islands = weak_components(components.condensation, all_vertices(components.condensation));
    Partition strong{{}, components.condensation.vertex_count()};
    Partition weak{{}, islands.count};
    for (const ComponentId component : components.of) {
        strong.of.push_back(component);
        weak.of.push_back(islands.of[component]);
    }
    const auto largest = largest_parts(strong, weak, [](VertexId) { return 1; });
    for (const VertexId vertex : strong.of.ids()) {
        if (strong.of[vertex] != largest[weak.of[vertex]]) weak.of[vertex] = {};
    }
    const auto members = Lists<VertexId, ComponentId>::group(weak.count, [&](auto emit) {
        for (const VertexId vertex : weak.of.ids()) {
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

/// What one lane of `Landmarks::Row` measures. No path joins two islands, so one sweep serves a landmark on each.
struct LandmarkSite {
    std::vector<VertexId> roots;
    Direction direction;  ///< Forward for the distances from the roots.
};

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

    std::vector<LandmarkSite> run() {
        spread_candidates();
        std::vector<Weight> bounds(pairs_.size());
        std::vector<LandmarkSite> chosen;
        while (chosen.size() < Landmarks::kLanes) {
            const Candidate& best =
                *std::ranges::max_element(candidates_, {}, [&](const Candidate& one) { return one.sum_with(bounds); });
            std::ranges::transform(bounds, best.bounds, bounds.begin(), std::ranges::max);
            chosen.push_back(best.site);
        }
        return chosen;
    }

private:
    struct Candidate {
        LandmarkSite site;
        std::vector<Weight> bounds{};  ///< The lower bound that it gives for each pair of the sample.

        /// The sum of the sample's bounds if this one joined those that gave the `known` bounds.
        Cost sum_with(std::span<const Weight> known) const {
            Cost sum = 0;
            for (std::size_t i = 0; i < known.size(); ++i) sum += std::max(known[i], bounds[i]);
            return sum;
        }
    };

    /// Picks each place as far as possible, by round trip, from the earlier ones, and tries it in both directions.
    void spread_candidates() {
        Distances round_trips(hierarchy_.size(), std::numeric_limits<Weight>::max());
        BothWays<Distances> distances;
        for (std::size_t count = 0; count < kCandidates; ++count) {
            std::vector<Rank> roots;
            for (const auto& [component, ranks] : members_)
                roots.push_back(std::ranges::max(ranks, {}, [&](Rank rank) { return round_trips[rank]; }));
            for (const Direction direction : kDirections) {
                run_phast(hierarchy_, roots, direction, distances[direction]);
                add_candidate(roots, direction, distances[direction]);
            }
            for (const Rank rank : round_trips.ids())
                round_trips[rank] = std::min(round_trips[rank], distances.forward[rank] + distances.backward[rank]);
        }
    }

    void add_candidate(std::span<const Rank> roots, Direction direction, const Distances& distances) {
        Candidate& candidate = candidates_.emplace_back(Candidate{{{}, direction}});
        for (const Rank root : roots) candidate.site.roots.push_back(hierarchy_.vertex_of[root]);
        for (const BothWays<Rank>& pair : pairs_) {
            const Weight near = distances[pair[direction]];
            candidate.bounds.push_back(std::max(distances[pair[opposite(direction)]], near) - near);
        }
    }

    Hierarchy hierarchy_;
    std::map<ComponentId, std::vector<Rank>> members_;  ///< Where each weak component's landmarks may stand.
    std::vector<BothWays<Rank>> pairs_;
    std::vector<Candidate> candidates_;
};

Landmarks tabulate(std::span<const LandmarkSite> sites, const Hierarchy& hierarchy) {
    const AlignedBuffer<Landmarks::Row> rows{hierarchy.size()};
    // Four lanes at a time: a compromise between passes over the rows and memory for the distances.
    std::array<Distances, 4> distances;
    for (std::size_t first = 0; first < Landmarks::kLanes; first += distances.size()) {
        run_in_parallel(std::min(thread_count(), distances.size()), [&](auto next) {
            for (std::size_t i = 0; (i = next()) < distances.size();) {
                std::vector<Rank> roots;
                for (const VertexId root : sites[first + i].roots) roots.push_back(hierarchy.rank_of[root]);
                run_phast(hierarchy, roots, sites[first + i].direction, distances[i]);
            }
        });
        for (const VertexId vertex : hierarchy.rank_of.ids()) {
            const Rank rank = hierarchy.rank_of[vertex];
            for (std::size_t i = 0; i < distances.size(); ++i) {
                const auto distance = static_cast<std::int32_t>(distances[i][rank]);
                rows.items[vertex.value].lanes[first + i] =
                    sites[first + i].direction == Direction::backward ? distance : Landmarks::kMaxDistance - distance;
            }
        }
    }
    return {rows};
}

}  // namespace

Landmarks find_landmarks(const Components& components, const Hierarchy& hierarchy) {
    assert(hierarchy.size() == components.of.size());
    return tabulate(LandmarkSelection{hierarchy, draw_sample(components)}.run(), hierarchy);
}

}  // namespace chemin

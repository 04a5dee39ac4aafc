#include "preprocess/landmark_selection.hpp"

#include <tbb/parallel_invoke.h>

#include "graph/components.hpp"
#include "graph/search_tree.hpp"

namespace chemin {
namespace {

class LandmarkSelection {
public:
    LandmarkSelection(const Graph& graph, const StoredWeights& weights)
        : graph_{graph}, weights_{weights}, islands_{weak_components(graph)} {
        const Partition strong = strong_components(graph);
        const auto largest = largest_parts(strong, islands_, std::vector<std::int64_t>(graph.vertex_count(), 1));
        for (const VertexId vertex : graph.vertices()) {
            if (strong.of[vertex] == largest[islands_.of[vertex]]) candidates_.push_back({vertex});
        }
    }

    Landmarks run(Progress& progress) {
        // A start that is no landmark finds the rim. No two candidates are further apart than by way of it.
        measure_from(farthest());
        BothWays<Cost> radius;
        for (const Candidate& candidate : candidates_) {
            for (const Direction direction : kDirections)
                radius[direction] = std::max(radius[direction], trees_[direction].cost(candidate.vertex));
        }
        const Cost quantum = (radius.forward + radius.backward) / Landmarks::kFar + 1;
        const auto in_quanta = [&](Cost cost) {
            return static_cast<std::uint16_t>(std::min<Cost>(cost / quantum, Landmarks::kFar));
        };

        IdVector<VertexId, Landmarks::Row> rows(graph_.vertex_count());
        for (std::size_t lane = 0; lane < Landmarks::kCount; ++lane) {
            const std::vector<VertexId> landmarks = farthest();
            if (lane == 0) {
                for (Candidate& candidate : candidates_) candidate.round_trip = kInfinity;
            }
            measure_from(landmarks);
            for (const VertexId vertex : graph_.vertices()) {
                rows[vertex].lanes[lane] = in_quanta(trees_.backward.cost(vertex));
                rows[vertex].lanes[Landmarks::kCount + lane] = Landmarks::kFar - in_quanta(trees_.forward.cost(vertex));
            }
            progress.reach(static_cast<double>(lane + 1) / Landmarks::kCount);
        }
        return {quantum, std::move(rows)};
    }

private:
    struct Candidate {
        VertexId vertex;
        Cost round_trip = kInfinity;  ///< To the nearest landmark so far.
    };

    /// One vertex for each island.
    std::vector<VertexId> farthest() const {
        IdVector<ComponentId, Candidate> best(islands_.count, Candidate{{}, -1});
        for (const Candidate& candidate : candidates_) {
            Candidate& rival = best[islands_.of[candidate.vertex]];
            if (candidate.round_trip > rival.round_trip) rival = candidate;
        }
        std::vector<VertexId> vertices(best.size());
        std::ranges::transform(best, vertices.begin(), &Candidate::vertex);
        return vertices;
    }

    /// Islands do not touch, so one search serves them all.
    void measure_from(std::span<const VertexId> roots) {
        tbb::parallel_invoke([&] { measure<Direction::forward>(roots); }, [&] { measure<Direction::backward>(roots); });
        for (auto& [vertex, round_trip] : candidates_) {
            round_trip = std::min(round_trip, trees_.forward.cost(vertex) + trees_.backward.cost(vertex));
        }
    }

    template <Direction D>
    void measure(std::span<const VertexId> roots) {
        SearchTree tree = std::move(trees_[D]);  // Side by side, the two trees would share a cache line.
        tree.reset(graph_.vertex_count());
        for (const VertexId root : roots) tree.relax(root, 0, {});
        grow<D>(tree, graph_, weights_, kInfinity, [](VertexId, Cost) {});
        trees_[D] = std::move(tree);
    }

    const Graph& graph_;
    const StoredWeights& weights_;
    Partition islands_;
    std::vector<Candidate> candidates_;
    BothWays<SearchTree> trees_;
};

}  // namespace

Landmarks select_landmarks(const Graph& graph, const StoredWeights& weights, Progress& progress) {
    return LandmarkSelection{graph, weights}.run(progress);
}

}  // namespace chemin

#include "preprocess/contraction/contraction.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "graph/search_tree.hpp"
#include "preprocess/contraction/assembly.hpp"
#include "preprocess/contraction/witness_search.hpp"

namespace chemin {
namespace {

/// The share of the remaining vertices, least important first, that a round looks at.
constexpr double kRoundShare = 0.2;

/// What a level adds to a vertex's importance. It keeps the hierarchy shallow.
constexpr float kLevelWeight = 0.25F;

Overlay initial_overlay(const Graph& graph, const StoredWeights& weights) {
    Overlay overlay(graph.vertex_count());
    tbb::parallel_for(std::size_t{0}, overlay.size(), [&](std::size_t index) {
        const VertexId vertex{index};
        const auto adding_to = [&](Direction direction) {
            std::vector<Bridge>& bridges = overlay[vertex][direction];
            bridges.reserve(graph.arcs(vertex, direction).size());
            return [&](VertexId other, Cost weight) {
                if (other != vertex && weight < Hierarchy::kBeyond)
                    bridges.push_back({other, static_cast<Weight>(weight), {}});
            };
        };
        for_each_arc<Direction::forward>(graph, weights, vertex, adding_to(Direction::forward));
        for_each_arc<Direction::backward>(graph, weights, vertex, adding_to(Direction::backward));
    });
    return overlay;
}

void add_or_shorten(std::vector<Bridge>& bridges, const Bridge& bridge) {
    const auto known = std::ranges::find(bridges, bridge.other, &Bridge::other);
    if (known == bridges.end()) {
        bridges.push_back(bridge);
    } else if (bridge.weight < known->weight) {
        *known = bridge;
    }
}

/// Contracts in rounds. Each takes unimportant vertices of which no two are neighbours, and searches their witnesses
/// in parallel. Those whose importance is still low are contracted, and their neighbours are rated anew.
class Contraction {
public:
    explicit Contraction(Overlay overlay)
        : overlay_{std::move(overlay)},
          ratings_(overlay_.size()),
          going_(overlay_.size()),
          workers_{std::cref(overlay_), std::cref(going_)} {
        for (const VertexId vertex : overlay_.ids()) remaining_.push_back(vertex);
    }

    Hierarchy run(Progress& progress) {
        simulate(remaining_);
        while (!remaining_.empty()) {
            contract_round();
            progress.reach(std::pow(static_cast<double>(order_.size()) / static_cast<double>(overlay_.size()), 4));
        }
        workers_.clear();
        return assemble_hierarchy(std::move(overlay_), std::move(order_));
    }

private:
    struct Rating {
        float growth = 0;  ///< As of the last simulation.
        std::uint32_t level = 0;
    };

    struct Worker {
        Worker(const Overlay& overlay, const IdVector<VertexId, std::uint8_t>& going) : search{overlay, going} {}

        WitnessSearch search;
        std::vector<NewBridge> bridges;
    };

    /// Where a worker left the bridges that replace `vertex`.
    struct Simulation {
        VertexId vertex;
        const Worker* worker = nullptr;
        std::uint32_t first = 0;
        std::uint32_t count = 0;

        std::span<const NewBridge> bridges() const { return std::span{worker->bridges}.subspan(first, count); }
    };

    float importance(VertexId vertex) const {
        return ratings_[vertex].growth + static_cast<float>(ratings_[vertex].level) * kLevelWeight;
    }

    void contract_round() {
        const float threshold = round_threshold();
        tbb::parallel_for(std::size_t{0}, remaining_.size(), [&](std::size_t i) {
            going_[remaining_[i]] =
                importance(remaining_[i]) <= threshold && is_least_among_neighbours(remaining_[i]) ? 1 : 0;
        });
        std::vector<VertexId> candidates;
        std::ranges::copy_if(remaining_, std::back_inserter(candidates),
                             [&](VertexId vertex) { return going_[vertex]; });

        std::vector<Simulation> chosen = simulate(candidates);
        for (const VertexId vertex : candidates) going_[vertex] = importance(vertex) <= threshold ? 1 : 0;
        std::erase_if(chosen, [&](const Simulation& simulation) { return going_[simulation.vertex] == 0; });
        std::erase_if(remaining_, [&](VertexId vertex) { return going_[vertex]; });
        for (const Simulation& simulation : chosen) order_.push_back(simulation.vertex);

        // Each task changes its own range of vertices, in the order that a single thread would.
        const auto tasks = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
        tbb::parallel_for(std::size_t{0}, tasks, [&](std::size_t task) {
            const VertexId first{overlay_.size() * task / tasks};
            const VertexId last{overlay_.size() * (task + 1) / tasks};
            for (const Simulation& simulation : chosen) replace(simulation, first, last);
        });
        simulate(neighbours_of(chosen));
    }

    std::vector<VertexId> neighbours_of(std::span<const Simulation> contracted) const {
        std::vector<VertexId> neighbours;
        for (const Simulation& simulation : contracted) {
            for (const Direction direction : kDirections) {
                for (const Bridge& bridge : overlay_[simulation.vertex][direction]) neighbours.push_back(bridge.other);
            }
        }
        std::ranges::sort(neighbours);
        neighbours.erase(std::unique(neighbours.begin(), neighbours.end()), neighbours.end());
        return neighbours;
    }

    float round_threshold() const {
        constexpr std::size_t kSampleSize = 1000;
        std::vector<float> sample;
        for (std::size_t i = 0; i < remaining_.size(); i += remaining_.size() / kSampleSize + 1) {
            sample.push_back(importance(remaining_[i]));
        }
        const auto nth = sample.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(sample.size()) * kRoundShare);
        std::ranges::nth_element(sample, nth);
        return *nth;
    }

    bool is_least_among_neighbours(VertexId vertex) const {
        // Ties go by a scrambled id, or a chain of equals would lose only one vertex a round.
        const auto key = [&](VertexId of) { return std::pair{importance(of), of.value * 0x9e3779b1U}; };
        const auto comes_later = [&, own = key(vertex)](const Bridge& bridge) { return own < key(bridge.other); };
        return std::ranges::all_of(overlay_[vertex].forward, comes_later) &&
               std::ranges::all_of(overlay_[vertex].backward, comes_later);
    }

    std::vector<Simulation> simulate(std::span<const VertexId> vertices) {
        for (Worker& worker : workers_) worker.bridges.clear();
        std::vector<Simulation> simulations(vertices.size());
        tbb::parallel_for(tbb::blocked_range<std::size_t>{0, vertices.size()}, [&](const auto& range) {
            Worker& worker = workers_.local();
            for (std::size_t i = range.begin(); i != range.end(); ++i) {
                const auto first = static_cast<std::uint32_t>(worker.bridges.size());
                worker.search.find_bridges(vertices[i], worker.bridges);
                simulations[i] = {vertices[i], &worker, first,
                                  static_cast<std::uint32_t>(worker.bridges.size()) - first};
                ratings_[vertices[i]].growth = growth(simulations[i]);
            }
        });
        return simulations;
    }

    /// Bridges added per bridge removed, plus the same in arcs spanned.
    float growth(const Simulation& simulation) const {
        float removed = 1;
        float removed_hops = 1;
        for (const Direction direction : kDirections) {
            for (const Bridge& bridge : overlay_[simulation.vertex][direction]) {
                ++removed;
                removed_hops += static_cast<float>(bridge.hops);
            }
        }
        float added_hops = 0;
        for (const NewBridge& added : simulation.bridges()) added_hops += static_cast<float>(added.bridge.hops);
        return static_cast<float>(simulation.count) / removed + added_hops / removed_hops;
    }

    /// Replaces the vertex by its bridges, in the lists of the vertices from `first` up to `last`.
    void replace(const Simulation& simulation, VertexId first, VertexId last) {
        const auto is_mine = [&](VertexId vertex) { return first <= vertex && vertex < last; };
        for (const Direction direction : kDirections) {
            for (const Bridge& bridge : overlay_[simulation.vertex][direction]) {
                if (!is_mine(bridge.other)) continue;
                std::vector<Bridge>& bridges = overlay_[bridge.other][opposite(direction)];
                *std::ranges::find(bridges, simulation.vertex, &Bridge::other) = bridges.back();
                bridges.pop_back();
                std::uint32_t& level = ratings_[bridge.other].level;
                level = std::max(level, ratings_[simulation.vertex].level + 1);
            }
        }
        for (const auto& [tail, bridge] : simulation.bridges()) {
            if (is_mine(tail)) add_or_shorten(overlay_[tail].forward, bridge);
            if (is_mine(bridge.other))
                add_or_shorten(overlay_[bridge.other].backward, {tail, bridge.weight, bridge.middle, bridge.hops});
        }
    }

    Overlay overlay_;
    IdVector<VertexId, Rating> ratings_;
    IdVector<VertexId, std::uint8_t> going_;
    tbb::enumerable_thread_specific<Worker> workers_;
    std::vector<VertexId> remaining_;
    std::vector<VertexId> order_;
};

}  // namespace

Hierarchy contract(const Graph& graph, const StoredWeights& weights, Progress& progress) {
    return Contraction{initial_overlay(graph, weights)}.run(progress);
}

}  // namespace chemin

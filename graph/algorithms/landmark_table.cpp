#include "graph/algorithms/landmark_table.hpp"

#include <algorithm>
#include <cassert>

#include "support/parallel.hpp"

namespace chemin {

void run_phast(const Hierarchy& hierarchy, std::span<const Rank> roots, Direction direction,
               IdVector<Rank, Weight>& distances) {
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

Landmarks tabulate_landmarks(const LandmarkSites& sites, const Hierarchy& hierarchy) {
    assert(sites.directions.size() == Landmarks::kLanes && sites.roots.size() == Landmarks::kLanes);
    const AlignedBuffer<Landmarks::Row> rows{hierarchy.size()};
    // Four lanes at a time: a compromise between passes over the rows and memory for the distances.
    std::array<IdVector<Rank, Weight>, 4> distances;
    for (std::size_t first = 0; first < Landmarks::kLanes; first += distances.size()) {
        run_in_parallel(std::min(core_count(), distances.size()), [&](auto next) {
            for (std::size_t i = 0; (i = next()) < distances.size();) {
                std::vector<Rank> roots;
                for (const VertexId root : sites.roots[first + i]) roots.push_back(hierarchy.rank_of[root]);
                run_phast(hierarchy, roots, sites.directions[first + i], distances[i]);
            }
        });
        for (const VertexId vertex : hierarchy.rank_of.ids()) {
            const Rank rank = hierarchy.rank_of[vertex];
            for (std::size_t i = 0; i < distances.size(); ++i) {
                const Weight quanta =
                    std::min<Weight>(distances[i][rank] / static_cast<Weight>(sites.quantum), Landmarks::kMaxDistance);
                rows.items[vertex.value].lanes[first + i] = static_cast<std::uint16_t>(
                    sites.directions[first + i] == Direction::backward ? quanta : Landmarks::kMaxDistance - quanta);
            }
        }
    }
    return {sites.quantum, rows};
}

}  // namespace chemin

#include "import/squares/chords.hpp"

#include <algorithm>

#include "graph/algorithms/search_tree.hpp"

namespace chemin {
namespace {

/// The detour that is accepted to save a chord. Each chord adds a turn to and from every other line at its ends.
constexpr double kMaxStretch = 1.005;
constexpr std::size_t kMaxFunnels = 3'000'000;
constexpr std::size_t kMaxChords = 3000;
constexpr double kCostPerMetre = 1e4;

/// A square's outlines and the chords chosen so far, with an incremental Dijkstra search along them from one corner.
class WalkGraph {
public:
    explicit WalkGraph(const Mesh& mesh) : mesh_{mesh}, neighbours_(mesh.points.size()) {}

    void start_at(CornerId corner) {
        tree_.reset(neighbours_.size());
        tree_.relax(VertexId{corner.value}, 0, {});
    }

    /// Adds the line from `a` to `b`, and returns whether it is new.
    bool join(CornerId a, CornerId b) {
        if (a == b || std::ranges::count(neighbours_[a], b) > 0) return false;
        neighbours_[a].push_back(b);
        neighbours_[b].push_back(a);
        relax(a, b);
        relax(b, a);
        return true;
    }

    double metres_to(CornerId corner) {
        while (tree_.min_key() < kInfinity) {
            const CornerId from{tree_.settle().value};
            for (const CornerId to : neighbours_[from]) relax(from, to);
        }
        return static_cast<double>(tree_.cost(VertexId{corner.value})) / kCostPerMetre;
    }

private:
    void relax(CornerId from, CornerId to) {
        const Vector along = mesh_.points[to] - mesh_.points[from];
        tree_.relax(VertexId{to.value},
                    tree_.cost(VertexId{from.value}) + std::llrint(std::sqrt(dot(along, along)) * kCostPerMetre), {});
    }

    const Mesh& mesh_;
    IdVector<CornerId, std::vector<CornerId>> neighbours_;
    SearchTree tree_;
};

}  // namespace

std::optional<std::vector<Chord>> find_chords(const Mesh& mesh, const CornerRings& rings,
                                              std::span<const CornerId> entrances) {
    WalkGraph walks{mesh};
    walks.start_at(CornerId{0});
    for (const std::vector<CornerId>& ring : rings) {
        for (std::size_t i = 1; i < ring.size(); ++i) walks.join(ring[i - 1], ring[i]);
    }
    std::vector<Chord> chords;
    std::vector<CornerId> earlier;
    std::size_t work = 0;
    for (const CornerId entrance : entrances) {
        const FunnelSearch paths{mesh, mesh.points[entrance]};
        work += paths.funnel_count();
        walks.start_at(entrance);
        std::ranges::sort(earlier, {}, [&](CornerId other) { return std::pair{paths.metres_to(other), other}; });
        for (const CornerId other : earlier) {
            if (walks.metres_to(other) <= kMaxStretch * paths.metres_to(other)) continue;
            for (CornerId from = entrance; const CornerId to : paths.path_to(other)) {
                if (walks.join(from, to)) chords.emplace_back(from, to);
                from = to;
            }
        }
        if (work > kMaxFunnels || chords.size() > kMaxChords) return std::nullopt;
        earlier.push_back(entrance);
    }
    return chords;
}

}  // namespace chemin

#include "import/speeds/street_density.hpp"

#include <cmath>
#include <unordered_map>

#include "graph/map_square.hpp"

namespace chemin {
namespace {

constexpr double kSquareMetres = 250;
/// A street counts less the further away it is, and not at all beyond this.
constexpr double kReachMetres = 1000;

using MetresBySquare = std::unordered_map<std::uint64_t, float>;

MetresBySquare street_metres(const Roads& roads) {
    MetresBySquare metres;
    for (const EdgeId edge : roads.edges.ids()) {
        const DirectedEdge directed{edge, Direction::forward};
        if (roads.road(directed).road_class > RoadClass::street || roads.traits(directed).has(Trait::ferry)) continue;
        const double length = roads.length(directed).units();
        const int parts = static_cast<int>(length / (kSquareMetres / 2)) + 1;
        for (int part = 0; part < parts; ++part) {
            const Coordinate place = Shape{roads, edge}.point_at(Length::nearest(length * (part + 0.5) / parts));
            metres[MapSquare{place, kSquareMetres}.key()] += static_cast<float>(length / parts);
        }
    }
    return metres;
}

float density_round(MapSquare square, const MetresBySquare& metres) {
    double sum = 0;
    double weights = 0;
    square.for_each_near(static_cast<int>(kReachMetres / kSquareMetres) - 1, [&](MapSquare other, double steps) {
        const double weight = std::max(1 - steps * kSquareMetres / kReachMetres, 0.0);
        weights += weight;
        if (const auto found = metres.find(other.key()); found != metres.end()) sum += weight * found->second;
    });
    return static_cast<float>(1000 * sum / (weights * kSquareMetres * kSquareMetres));
}

}  // namespace

IdVector<EdgeId, float> street_density(const Roads& roads) {
    const MetresBySquare metres = street_metres(roads);
    std::unordered_map<std::uint64_t, float> known;
    IdVector<EdgeId, float> density;
    for (const EdgeId edge : roads.edges.ids()) {
        const MapSquare square{middle_of(roads, edge), kSquareMetres};
        const auto [found, is_new] = known.try_emplace(square.key());
        if (is_new) found->second = density_round(square, metres);
        density.push_back(found->second);
    }
    return density;
}

}  // namespace chemin

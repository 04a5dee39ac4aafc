#include "engine/learning/likeness.hpp"

#include "graph/map_square.hpp"
#include "support/digest.hpp"

namespace chemin {
namespace {

constexpr Spreads kAllRoads{0.08F, 0, 0.06F};
constexpr Spreads kBuiltUp{0.1F, 0.5F, 0.02F};
constexpr Spreads kClass{0.08F, 0.3F, 0.02F};
constexpr Spreads kLayout{0.06F, 0.2F};
constexpr Spreads kTown{0.06F, 0.2F, 0.02F};
constexpr Spreads kDistrict{0.08F, 0.3F, 0.03F};
constexpr Spreads kBlock{0.1F, 0.3F};
constexpr Spreads kStreet{0.13F, 0.3F, 0.03F};
constexpr Spreads kSideOfStreet{0.1F, 0.4F, 0.07F};
constexpr Spreads kStretch{0.1F, 0.5F, 0.08F};
constexpr Spreads kOneRoad{0.3F, 0.7F};
constexpr Spreads kKindOfTurn{0.3F};
constexpr Spreads kJunction{0.5F};
constexpr Spreads kApproach{0.5F};
constexpr Spreads kOneTurn{0.7F};

/// How far the map makes a road follow the hours. It tells how built up the road is.
float swing_of(const HourlyPaces& paces, DirectedEdge directed) {
    if (!paces.of_edge[directed].valid()) return 0;
    const auto [least, most] = std::ranges::minmax(paces.curves[paces.of_edge[directed]]);
    return 2 * std::log(static_cast<float>(most) / static_cast<float>(least));
}

}  // namespace

std::vector<Likeness> likenesses_of(const Roads& roads, const HourlyPaces& paces, const Element& element) {
    std::vector<Likeness> all;
    const auto add = [&](const Spreads& spreads, auto... parts) -> Likeness& {
        const std::size_t kind = 2 * all.size() + (element.is_turn() ? 1 : 0);
        return all.emplace_back(Likeness{digest_of(kind, static_cast<std::uint64_t>(parts)...), &spreads});
    };
    const DirectedEdge directed = element.road;
    if (element.onto) {
        const long angle =
            std::lrint(turn_angle(roads.end_bearing(directed), roads.start_bearing(*element.onto)) / 80.0);
        add(kKindOfTurn, angle, roads.road(directed).road_class, roads.road(*element.onto).road_class);
        add(kJunction, roads.end(directed).value);
        add(kApproach, index_of(directed));
        add(kOneTurn, index_of(directed), index_of(*element.onto));
        return all;
    }
    const Coordinate middle = middle_of(roads, directed.edge());
    const auto square = [&](double metres) { return MapSquare{middle, metres}.key(); };
    const Road& road = roads.road(directed);
    const HighwayId highway = roads.highway(directed);
    const bool is_fast = road.road_class <= RoadClass::trunk;
    const int grade = is_fast ? 0 : road.road_class <= RoadClass::tertiary ? 1 : 2;
    // Roads without a name or a number count as one street within a block.
    const TextId label = is_fast && !roads.text(road.ref).empty() ? road.ref
                         : roads.text(road.name).empty()          ? road.ref
                                                                  : road.name;
    const std::uint64_t extent = square(roads.text(label).empty() ? 400 : 3000);
    const int quarter = (bearing(roads.start_point(directed), roads.start_point(directed.reversed())) + 45) / 90 % 4;
    const auto step = [](double value) { return std::lrint(std::log2(value) + 100); };

    add(kAllRoads);
    add(kBuiltUp, grade).weight = swing_of(paces, directed);
    add(kClass, highway);
    add(kLayout, grade, roads.is_open(directed.reversed()), roads.traits(directed).has(Trait::roundabout));
    add(kLayout, grade, step(roads.length(directed).units()));
    add(kLayout, grade, step(std::pow(roads.pace(directed), 3)));
    add(kLayout, grade, std::min<std::size_t>(roads.exits[roads.end(directed)].size(), 4));
    add(kTown, square(3000), grade);
    add(kDistrict, square(1300), is_fast);
    add(kDistrict, square(800), is_fast);
    add(kBlock, square(300), is_fast);
    add(kStreet, label.value, highway, extent);
    add(kSideOfStreet, label.value, highway, extent, quarter);
    add(kStretch, label.value, highway, square(is_fast ? 1000 : 350), quarter);
    add(kOneRoad, index_of(directed));
    return all;
}

}  // namespace chemin

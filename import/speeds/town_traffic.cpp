#include "import/speeds/town_traffic.hpp"

#include "import/speeds/street_density.hpp"

namespace chemin {
namespace {

/// Roads that lose about the same share of their time have the same curve.
constexpr int kCurves = 50;

/// Motorways and trunk roads are joined by ramps, where nobody stops.
bool is_fast_road(const Roads& roads, DirectedEdge directed) {
    return roads.road(directed).road_class <= RoadClass::trunk;
}

class TownDelays {
public:
    TownDelays(const RoadPlan& plan, const TownTraffic& town) : plan_{plan}, roads_{plan.roads}, town_{town} {}

    /// In seconds, where all is built up. `seconds` are those of the empty road.
    double lost_on(DirectedEdge directed, double seconds) const {
        // Braking to a stop and getting back to speed each take twice as long as driving that far.
        const double stopping = roads_.length(directed).units() / seconds / town_.acceleration;
        const Hindrances& passed = plan_.hindrances[directed];
        return seconds * (is_fast_road(roads_, directed) ? town_.motorway_slowdown : town_.slowdown) +
               passed.crossings * town_.crossing +
               std::max(at_junction(directed, stopping), passed.stop_signs * stopping);
    }

private:
    /// The lower, the more right of way.
    int priority_of(DirectedEdge directed) const {
        const Traits traits = roads_.traits(directed);
        if (traits.has(Trait::roundabout)) return -1;
        return 2 * static_cast<int>(roads_.road(directed).road_class) + (traits.has(Trait::ramp) ? 1 : 0);
    }

    double at_junction(DirectedEdge directed, double stopping) const {
        const JunctionId junction = roads_.end(directed);
        const auto rules = plan_.junction_rules.find(junction);
        if (rules != plan_.junction_rules.end() && rules->second.traffic_light[directed.direction()])
            return town_.traffic_light + stopping / 2;  // Every second vehicle meets a red light.
        int streets = 0;
        int equals = 0;
        bool gives_way = false;
        for (const DirectedEdge exit : roads_.exits[junction]) {
            if (exit == directed.reversed() || roads_.road(exit).road_class > RoadClass::street) continue;
            ++streets;
            if (!roads_.is_open(exit.reversed())) continue;
            gives_way |= priority_of(exit) < priority_of(directed) && !is_fast_road(roads_, exit);
            equals += priority_of(exit) == priority_of(directed) ? 1 : 0;
        }
        if (streets < 2 || is_fast_road(roads_, directed)) return 0;
        const double giving_way = town_.give_way + stopping / 2;
        // Where equal streets cross, each gives way half of the time.
        return gives_way ? giving_way : equals >= 2 ? giving_way / 2 : town_.side_street;
    }

    const RoadPlan& plan_;
    const Roads& roads_;
    const TownTraffic& town_;
};

HourlyPaces::Curve curve_for(double lost_share, const TownTraffic& town) {
    HourlyPaces::Curve curve;
    for (const double level : town.levels)
        curve.push_back(
            static_cast<std::uint16_t>(std::lrint(SpeedCurve::kStoredPace * (1 + lost_share * (level - 1)))));
    return curve;
}

}  // namespace

HourlyPaces add_town_traffic(RoadPlan& plan, const TownTraffic& town) {
    Roads& roads = plan.roads;
    const IdVector<EdgeId, float> density = street_density(roads);
    const TownDelays delays{plan, town};
    const std::span<Edge> edges = roads.edges.reclaim().value();
    HourlyPaces paces{.of_edge = IdVector<DirectedEdge, CurveId>(2 * edges.size())};
    for (int i = 0; i <= kCurves; ++i) paces.curves.add(curve_for(static_cast<double>(i) / kCurves, town));
    const bool follows_hours = std::ranges::any_of(town.levels, [](double level) { return level != 1; });
    for (const DirectedEdge directed : paces.of_edge.ids()) {
        const double built_up = std::clamp(
            (density[directed.edge()] - town.open_density) / (town.full_density - town.open_density), 0.0, 1.0);
        if (built_up == 0 || !roads.is_open(directed) || roads.traits(directed).has(Trait::ferry)) continue;
        const double seconds = roads.attributes(directed).duration.get().units();
        const double lost = town.strength * built_up * delays.lost_on(directed, seconds);
        set_duration(edges, roads.vehicle, directed, Duration::nearest(seconds + lost));
        if (const long curve = std::lrint(kCurves * lost / (seconds + lost)); curve > 0 && follows_hours)
            paces.of_edge[directed] = CurveId{curve};
    }
    return paces;
}

}  // namespace chemin

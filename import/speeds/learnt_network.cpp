#include "import/speeds/learnt_network.hpp"

#include <map>

#include "import/speeds/usual_speeds.hpp"
#include "support/sorted.hpp"

namespace chemin {
namespace {

/// Finds the learnt speeds along roads.
class SegmentIndex {
public:
    explicit SegmentIndex(const LearntSpeeds& learnt) : is_used_(learnt.stretches.size()) {
        for (std::size_t stretch = 0; stretch < learnt.stretches.size(); ++stretch) {
            const auto& [nodes, speeds] = learnt.stretches[stretch];
            for (std::size_t i = 1; i < nodes.size(); ++i) {
                if (speeds.forward.km_per_hour > 0)
                    segments_.push_back({nodes[i - 1], nodes[i], &speeds.forward, stretch});
                if (speeds.backward.km_per_hour > 0)
                    segments_.push_back({nodes[i], nodes[i - 1], &speeds.backward, stretch});
            }
        }
        std::ranges::stable_sort(segments_, {}, &Segment::from);
    }

    /// Calls `visit(length, speed)` for each segment that has one, also if it has since been given more nodes.
    void for_each_along(const Shape& shape, auto visit) {
        constexpr std::size_t kMostNewNodes = 32;
        for (std::size_t i = 0; i + 1 < shape.size(); ++i) {
            const std::span<const Segment> starting = equal_range_by(segments_, shape.osm_node(i), &Segment::from);
            for (std::size_t end = i + 1; !starting.empty() && end < std::min(shape.size(), i + kMostNewNodes); ++end) {
                const auto found = std::ranges::find(starting, shape.osm_node(end), &Segment::to);
                if (found == starting.end()) continue;
                is_used_[found->stretch] = true;
                visit(shape.offset(end) - shape.offset(i), *found->speed);
                i = end - 1;
                break;
            }
        }
    }

    std::size_t used_stretches() const { return static_cast<std::size_t>(std::ranges::count(is_used_, true)); }

private:
    struct Segment {
        OsmId from;
        OsmId to;
        const LearntSpeeds::Speed* speed;
        std::size_t stretch;
    };

    std::vector<Segment> segments_;
    std::vector<bool> is_used_;
};

/// Makes each curve the same within a period, and appends the learnt ones.
void add_curves(HourlyPaces& paces, const LearntSpeeds& learnt) {
    for (HourlyPaces::Curve& curve : paces.curves) {
        std::vector<double> sums(learnt.period_count());
        for (std::size_t hour = 0; hour < curve.size(); ++hour) sums[learnt.periods[hour]] += curve[hour];
        for (std::size_t hour = 0; hour < curve.size(); ++hour) {
            const auto hours = static_cast<double>(std::ranges::count(learnt.periods, learnt.periods[hour]));
            curve[hour] = static_cast<std::uint16_t>(std::lrint(sums[learnt.periods[hour]] / hours));
        }
    }
    for (const std::vector<std::uint16_t>& by_period : learnt.curves) {
        HourlyPaces::Curve& curve = paces.curves.emplace_back();
        for (const std::uint8_t period : learnt.periods) curve.push_back(by_period[period]);
    }
}

/// The least duration of a road at any hour. Walkers and riders may be as quick as their own logs say.
double least_counts(const Roads& roads, std::span<const Edge> empty_roads, DirectedEdge directed) {
    if (!empty_roads.empty())
        return static_cast<double>(
            empty_roads[directed.edge().value].directions[directed.direction()].duration.get().count);
    if (!roads.top_speed || roads.vehicle.mode != TravelMode::driving) return 0;
    return static_cast<double>(roads.length(directed).count) * kPaceAtOneKmPerHour / roads.top_speed->km_per_hour;
}

/// Makes the curves of the roads on which a vehicle cannot keep up with the traffic at some hours.
class CurveCaps {
public:
    explicit CurveCaps(HourlyPaces& paces) : paces_{paces} {}

    /// `least` is a share of the learnt duration. Above 1, it has become the road's duration.
    CurveId capped(CurveId curve, double least) {
        constexpr double kStep = 50;  // So that roads share the new curves.
        if (!curve.valid() || least * SpeedCurve::kStoredPace <= std::ranges::min(paces_.curves[curve])) return curve;
        if (least * SpeedCurve::kStoredPace >= std::ranges::max(paces_.curves[curve])) return {};
        const double floor = kStep * std::ceil(least * SpeedCurve::kStoredPace / kStep);
        const auto [known, is_new] = made_.try_emplace({curve, floor}, paces_.curves.size());
        if (!is_new) return known->second;
        HourlyPaces::Curve own = paces_.curves[curve];
        for (std::uint16_t& pace : own)
            pace = static_cast<std::uint16_t>(std::max<double>(pace, floor) /
                                              std::max(floor / SpeedCurve::kStoredPace, 1.0));
        return paces_.curves.add(std::move(own));
    }

private:
    HourlyPaces& paces_;
    std::map<std::pair<CurveId, double>, CurveId> made_;
};

void add_turn_delays(Network& network, const LearntSpeeds& learnt, bool may_be_quicker) {
    const Roads& roads = *network.roads;
    std::map<std::array<OsmId, 3>, Duration> delays;
    for (const auto& [nodes, delay] : learnt.turns) delays[nodes] = delay;
    std::vector<Link> links;
    links.reserve(network.graph.arc_count());
    for (const VertexId tail : network.graph.vertices()) {
        for (const auto [head, cost] : network.graph.out[tail]) {
            const auto found =
                delays.find(nodes_of_turn(roads, roads.directed_edge_of[tail], roads.directed_edge_of[head]));
            const Weight delay = found == delays.end() ? cost : static_cast<Weight>(found->second.count);
            links.push_back({tail, head, may_be_quicker ? delay : std::max(delay, cost)});
        }
    }
    network.graph = Graph::from_links(network.graph.vertex_count(), std::move(links));
}

}  // namespace

std::array<OsmId, 3> nodes_of_turn(const Roads& roads, DirectedEdge from, DirectedEdge onto) {
    const Shape ahead{roads, onto};
    return {Shape{roads, from.reversed()}.osm_node(1), ahead.osm_node(0), ahead.osm_node(1)};
}

std::size_t add_learnt_speeds(Network& network, HourlyPaces paces, const LearntSpeeds& learnt,
                              std::span<const Edge> empty_roads) {
    Roads& roads = *network.roads;
    const std::size_t first_curve = paces.curves.size();
    add_curves(paces, learnt);
    paces.of_edge.resize(2 * roads.edges.size());
    std::vector<Edge> edges(roads.edges.begin(), roads.edges.end());
    SegmentIndex index{learnt};
    CurveCaps caps{paces};
    for (const DirectedEdge directed : paces.of_edge.ids()) {
        if (!roads.is_open(directed)) continue;
        auto counts = static_cast<double>(roads.attributes(directed).duration.get().count);
        Length longest;
        index.for_each_along(Shape{roads, directed}, [&](Length length, LearntSpeeds::Speed speed) {
            counts +=
                static_cast<double>(length.count) * (kPaceAtOneKmPerHour / speed.km_per_hour - roads.pace(directed));
            if (length <= longest) return;
            longest = length;
            paces.of_edge[directed] = speed.curve.valid() ? CurveId{first_curve + speed.curve.value} : CurveId{};
        });
        if (longest == Length{}) continue;
        const double least = least_counts(roads, empty_roads, directed);
        set_duration(edges, roads.vehicle, directed, {std::llround(std::max({counts, least, 1.0}))});
        paces.of_edge[directed] = caps.capped(paces.of_edge[directed], least / counts);
    }
    roads.edges = std::move(edges);
    add_usual_speeds(roads, paces);
    if (!learnt.turns.empty()) add_turn_delays(network, learnt, empty_roads.empty());
    return index.used_stretches();
}

}  // namespace chemin

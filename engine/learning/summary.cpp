#include "engine/learning/summary.hpp"

#include <numeric>
#include <unordered_set>

#include "engine/learning/priors.hpp"
#include "graph/map_square.hpp"
#include "import/speeds/learnt_network.hpp"
#include "support/parallel.hpp"

namespace chemin {
namespace {

using ByPeriod = SpeedModel::ByPeriod;

/// The logs of one town tell nothing of the next. They reach to the neighbours of the squares that they pass.
constexpr double kRegionSquare = 3000;

std::unordered_set<std::uint64_t> region_of(const Elements& elements) {
    std::unordered_set<std::uint64_t> region;
    for (const Element& element : elements.all()) {
        MapSquare{elements.network().roads->start_point(element.road), kRegionSquare}.for_each_near(
            1, [&](MapSquare near, double) { region.insert(near.key()); });
    }
    return region;
}

/// The logarithm of each period's duration over that of an ordinary day.
struct RoadCurve {
    ByPeriod shape{};
    float weight = 0;
    std::size_t stretch = 0;
    Direction direction = Direction::forward;
    std::size_t cluster = 0;
};

struct Cluster {
    std::span<RoadCurve> curves;
    ByPeriod mean{};
    std::size_t widest = 0;  ///< The period in which they differ most.
    double loss = 0;

    explicit Cluster(std::span<RoadCurve> own, const ByPeriod& shares) : curves{own} {
        std::array<std::array<double, 2>, ByPeriod{}.size()> moments{};
        double weights = 0;
        for (const RoadCurve& curve : curves) {
            weights += curve.weight;
            for (std::size_t period = 0; period < mean.size(); ++period) {
                moments[period][0] += double{curve.weight} * curve.shape[period];
                moments[period][1] += double{curve.weight} * curve.shape[period] * curve.shape[period];
            }
        }
        double most = 0;
        for (std::size_t period = 0; period < mean.size(); ++period) {
            mean[period] = static_cast<float>(moments[period][0] / weights);
            const double own_loss =
                shares[period] * (moments[period][1] - moments[period][0] * moments[period][0] / weights);
            loss += own_loss;
            if (own_loss > most) std::tie(most, widest) = std::pair{own_loss, period};
        }
    }
};

/// Halves the worst cluster across its widest period, again and again, as the median cut does with colours (Heckbert,
/// 1982).
void share_curves(std::vector<RoadCurve> curves, const LearntPeriods& periods, LearntSpeeds& learnt) {
    constexpr std::size_t kMostCurves = 1000;
    if (curves.empty()) return;
    std::vector clusters{Cluster{curves, periods.shares}};
    while (clusters.size() < kMostCurves) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::loss);
        const std::span both = worst.curves;
        const auto middle = std::partition(both.begin(), both.end(), [&](const RoadCurve& curve) {
            return curve.shape[worst.widest] < worst.mean[worst.widest];
        });
        if (middle == both.begin() || middle == both.end()) break;
        worst = Cluster{std::span{both.begin(), middle}, periods.shares};
        clusters.emplace_back(std::span{middle, both.end()}, periods.shares);
    }
    for (const Cluster& cluster : clusters) {
        std::vector<std::uint16_t> paces;
        for (const float shape : std::span{cluster.mean}.first(periods.count))
            paces.push_back(static_cast<std::uint16_t>(
                std::lrint(SpeedCurve::kStoredPace * std::clamp(std::exp(shape), 0.1F, 10.0F))));
        const CurveId id = learnt.curves.add(std::move(paces));
        for (const RoadCurve& curve : cluster.curves)
            learnt.stretches[curve.stretch].speeds[curve.direction].curve = id;
    }
}

/// Adds one direction of an edge to `stretch`, unless it is closed or a ferry.
std::optional<RoadCurve> describe_road(const SpeedModel& model, DirectedEdge directed, LearntSpeeds::Stretch& stretch) {
    // Roads that nobody has driven matter less when curves are shared.
    constexpr float kWeightOfUnseen = 0.05F;
    const Roads& roads = *model.elements().network().roads;
    if (!roads.is_open(directed) || roads.traits(directed).has(Trait::ferry)) return std::nullopt;
    const Element road{directed, {}, roads.attributes(directed).duration.get().units()};
    const ByPeriod seconds = model.seconds_of(road);
    const std::size_t periods = model.periods().count;
    float ordinary = 0;
    for (std::size_t period = 0; period < periods; ++period) {
        ordinary += model.periods().shares[period] * seconds[period];
    }
    stretch.speeds[directed.direction()].km_per_hour =
        std::clamp(3.6 * roads.length(directed).units() / ordinary, 0.01, 400.0);
    RoadCurve curve{.weight = ordinary * (model.elements().find(directed).valid() ? 1 : kWeightOfUnseen),
                    .direction = directed.direction()};
    for (std::size_t period = 0; period < periods; ++period) curve.shape[period] = std::log(seconds[period] / ordinary);
    return curve;
}

}  // namespace

LearntSpeeds summarize(const SpeedModel& model, bool has_curves) {
    const Network& network = model.elements().network();
    const Roads& roads = *network.roads;
    const std::unordered_set<std::uint64_t> region = region_of(model.elements());
    LearntSpeeds learnt{network.name, roads.vehicle.mode, model.periods().of_hour};
    std::vector<RoadCurve> curves;
    for (const EdgeId edge : roads.edges.ids()) {
        if (!region.contains(MapSquare{roads.start_point({edge, Direction::forward}), kRegionSquare}.key())) continue;
        LearntSpeeds::Stretch stretch;
        const std::size_t before = curves.size();
        for (const Direction direction : kDirections) {
            if (const std::optional<RoadCurve> curve = describe_road(model, {edge, direction}, stretch))
                curves.emplace_back(*curve).stretch = learnt.stretches.size();
        }
        if (curves.size() == before) continue;
        const Shape shape{roads, edge};
        for (std::size_t i = 0; i < shape.size(); ++i) stretch.nodes.push_back(shape.osm_node(i));
        learnt.stretches.push_back(std::move(stretch));
    }
    if (has_curves) share_curves(std::move(curves), model.periods(), learnt);
    for (const Element& turn : model.elements().all()) {
        if (!turn.onto) continue;
        const double seconds = std::clamp(model.seconds_of(turn).front() - kPriors.seed_of_turn, 0.0, 3600.0);

        learnt.turns.push_back({nodes_of_turn(roads, turn.road, *turn.onto), Duration::nearest(seconds)});
    }
    return learnt;
}

}  // namespace chemin

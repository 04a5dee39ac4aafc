#include "routing/live/live_map.hpp"

#include <algorithm>

#include "graph/customizable/customization.hpp"
#include "routing/refusal.hpp"

namespace chemin {
namespace {

/// The least that any arc weighs now, as a share of what it did.
double least_share(const Graph& graph, const StoredWeights& before, const StoredWeights& now) {
    auto least = static_cast<double>(std::numeric_limits<Weight>::max());
    for (const VertexId tail : graph.vertices()) {
        for (const Arc& arc : graph.out[tail]) {
            const auto old_weight = static_cast<double>(before.passing(tail) + before.turning(arc));
            const auto new_weight = static_cast<double>(now.passing(tail) + now.turning(arc));
            if (new_weight < least * old_weight) least = new_weight / old_weight;
        }
    }
    constexpr double kRoundingMargin = 1 - 1e-9;
    return least * kRoundingMargin;
}

void reweigh(Network& network, Metric metric) {
    MetricIndex& index = network.metrics[static_cast<std::size_t>(metric)];
    const StoredWeights weights =
        StoredWeights::on_roads(*network.roads, Rates::of(metric, network.roads->vehicle.tariff));
    const WeightScale& scale = index.weights.scale;
    if (weights.scale.rates == scale.rates && weights.scale.divisor == scale.divisor &&
        std::ranges::equal(weights.of_vertex, index.weights.of_vertex)) {
        // The paths are the same, but what they use may not be.
        if (index.hierarchy) index.hierarchy->columns = {};
        index.customized = {};
        index.exclusions = {};
    } else {
        index = {.weights = weights,
                 .beeline = index.beeline,
                 .wanted = index.wanted,
                 .landmarks = index.landmarks,
                 .measured_share = least_share(network.graph, index.weights, weights),
                 .is_live = true};
    }
    if (!index.hierarchy && index.wanted && network.dissection) customized_hierarchy(network, index);
}

}  // namespace

/// Returns how many speeds apply.
std::size_t LiveMap::impose(Network& network, const Conditions& conditions) const {
    const auto& [speeds, prices] = conditions;
    Roads& roads = *network.roads;
    const Tariff stored = roads.vehicle.tariff;
    for (std::size_t i = 0; i < prices.size(); ++i) {
        double& price = roads.vehicle.tariff.*kTariffFields[i].second;
        price = prices[i].value_or(base_prices_[i].value_or(price));
    }
    const std::size_t applied = apply_speeds(roads, speeds);
    for (const Metric metric : kMetrics) {
        if (applied > 0 || (metric == Metric::cheapest && roads.vehicle.tariff != stored)) reweigh(network, metric);
    }
    if (std::ranges::count(speeds, 0, &SegmentSpeed::km_per_hour) > 0) network.open_components.emplace();
    return applied;
}

std::shared_ptr<const Map> LiveMap::now() const {
    const std::scoped_lock lock{publishing_};
    return now_;
}

std::size_t LiveMap::set_speeds(const std::string& profile, std::vector<SegmentSpeed> speeds) {
    const std::scoped_lock lock{changing_};
    return change(profile, {std::move(speeds), conditions_[profile].prices});
}

void LiveMap::set_base_prices(const Prices& prices) {
    const std::scoped_lock lock{changing_};
    base_prices_ = prices;
    for (const Network& network : stored_.networks) change(network.name, conditions_[network.name]);
}

void LiveMap::set_prices(const std::string& profile, const Prices& prices) {
    const std::scoped_lock lock{changing_};
    change(profile, {conditions_[profile].speeds, prices});
}

void LiveMap::replace(Map stored) {
    const std::scoped_lock lock{changing_};
    Map map = stored;
    for (Network& network : map.networks) {
        if (network.roads) impose(network, conditions_[network.name]);
    }
    stored_ = std::move(stored);
    publish(std::move(map));
}

std::size_t LiveMap::change(const std::string& profile, Conditions conditions) {
    const auto stored = std::ranges::find(stored_.networks, profile, &Network::name);
    if (stored == stored_.networks.end() || !stored->roads)
        throw Refusal{Code::invalid_service, "Traffic and prices need a map of roads"};
    Map map = *now();
    Network& network = map.networks[stored - stored_.networks.begin()] = *stored;
    const std::size_t applied = impose(network, conditions);
    conditions_[profile] = std::move(conditions);
    publish(std::move(map));
    return applied;
}

void LiveMap::publish(Map map) {
    // After the swap this holds the old map, which is thus freed outside the lock.
    auto next = std::make_shared<const Map>(std::move(map));
    const std::scoped_lock lock{publishing_};
    now_.swap(next);
}

}  // namespace chemin

#include "engine/learning/speed_model.hpp"

#include "engine/learning/minimize.hpp"
#include "engine/learning/priors.hpp"

namespace chemin {
namespace {

/// The logarithm of how much longer a piece of a trace takes than the model has it.
constexpr std::size_t kParameterOfPieces = 0;

void add_scaled(SpeedModel::ByPeriod& sum, float factor, const SpeedModel::ByPeriod& other) {
    for (std::size_t period = 0; period < sum.size(); ++period) sum[period] += factor * other[period];
}

}  // namespace

SpeedModel::SpeedModel(const Elements& elements, const HourlyPaces& paces, const LearntPeriods& periods)
    : elements_{elements}, paces_{paces}, periods_{periods} {
    precisions_.push_back(static_cast<float>(std::pow(kPriors.spread_of_kinds, -2)));
    for (const HourlyPaces::Curve& curve : paces.curves) {
        ByPeriod& means = mean_paces_.emplace_back();
        for (std::size_t hour = 0; hour < curve.size(); ++hour) {
            const std::uint8_t period = periods.of_hour[hour];
            means[period] += static_cast<float>(curve[hour] / SpeedCurve::kStoredPace /
                                                static_cast<double>(std::ranges::count(periods.of_hour, period)));
        }
        std::fill(means.begin() + periods.count, means.end(), 1);
    }
}

SpeedModel::ByPeriod SpeedModel::seconds_in_map(const Element& element) const {
    ByPeriod seconds{};
    const CurveId curve = element.is_turn() ? CurveId{} : paces_.of_edge[element.road];
    if (curve.valid()) {
        add_scaled(seconds, static_cast<float>(element.seconds), mean_paces_[curve]);
    } else {
        seconds.fill(static_cast<float>(element.seconds + (element.is_turn() ? kPriors.seed_of_turn : 0)));
    }
    return seconds;
}

void SpeedModel::add_new_elements() {
    for (const Element& element : std::span{elements_.all()}.subspan(in_map_.size())) {
        for (const auto& [key, spreads, weight] : likenesses_of(*elements_.network().roads, paces_, element)) {
            const auto [known, is_new] = factor_of_key_.try_emplace(key, factors_.size());
            uses_.push_back({known->second, weight});
            if (!is_new) continue;
            factors_.push_back({spreads, static_cast<std::uint32_t>(precisions_.size())});
            const auto add = [&](float spread, std::size_t count) {
                if (spread > 0) precisions_.insert(precisions_.end(), count, 1 / (spread * spread));
            };
            add(spreads->always, 1);
            add(spreads->with_traffic, 1);
            add(spreads->by_period, periods_.count);
        }
        first_use_.push_back(static_cast<std::uint32_t>(uses_.size()));
        in_map_.push_back(seconds_in_map(element));
    }
    parameters_.resize(precisions_.size());
    effects_.resize(factors_.size());
    seconds_.resize(in_map_.size());
}

SpeedModel::ByPeriod SpeedModel::effect_of(const Factor& factor, std::span<const float> parameters) const {
    const float* next = &parameters[factor.first_parameter];
    ByPeriod effect;
    effect.fill(*next++);
    if (factor.spreads->with_traffic > 0) add_scaled(effect, *next++, periods_.levels);
    for (std::size_t period = 0; factor.spreads->by_period > 0 && period < periods_.count; ++period)
        effect[period] += *next++;
    return effect;
}

SpeedModel::ByPeriod SpeedModel::seconds_of(const Element& element) const {
    ByPeriod sum{};
    for (const Likeness& likeness : likenesses_of(*elements_.network().roads, paces_, element)) {
        if (const auto found = factor_of_key_.find(likeness.key); found != factor_of_key_.end())
            add_scaled(sum, likeness.weight, effect_of(factors_[found->second], parameters_));
    }
    ByPeriod seconds = seconds_in_map(element);
    for (std::size_t period = 0; period < seconds.size(); ++period) seconds[period] *= std::exp(sum[period]);
    return seconds;
}

void SpeedModel::predict(std::span<const float> parameters) {
    for (const FactorId id : factors_.ids()) effects_[id] = effect_of(factors_[id], parameters);
    for (const ElementId id : seconds_.ids()) {
        ByPeriod sum{};
        for (std::size_t i = first_use_[id.value]; i < first_use_[id.value + 1]; ++i)
            add_scaled(sum, uses_[i].weight, effects_[uses_[i].factor]);
        if (elements_.all()[id].is_turn()) {
            seconds_[id].fill(in_map_[id][0] * std::exp(sum[0]));
            continue;
        }
        for (std::size_t period = 0; period <= periods_.count; ++period)
            seconds_[id][period] = in_map_[id][period] * std::exp(sum[period]);
    }
    slopes_.assign(seconds_.size(), {});
}

/// `slope_at(observation, predicted)` is the slope by the logarithm of the predicted seconds.
void SpeedModel::sum_up(const Observations& observations, auto slope_at) {
    observations.for_each([&](const Observations::Observation& seen) {
        const std::size_t period = periods_.of(seen.hour);
        float predicted = seen.fixed_seconds;
        for (const auto [element, share] : seen.terms) predicted += share * seconds_[element][period];
        predicted = std::max(predicted, seen.expected_seconds / 20);
        const auto slope = static_cast<float>(slope_at(seen, predicted) / predicted);
        for (const auto [element, share] : seen.terms) slopes_[element][period] += slope * share;
    });
}

void SpeedModel::gather(std::span<float> sums, bool squares) {
    std::ranges::fill(effects_, ByPeriod{});
    for (const ElementId id : seconds_.ids()) {
        std::ranges::transform(slopes_[id], seconds_[id], slopes_[id].begin(), std::multiplies{});
        for (std::size_t i = first_use_[id.value]; i < first_use_[id.value + 1]; ++i)
            add_scaled(effects_[uses_[i].factor], uses_[i].weight * (squares ? uses_[i].weight : 1), slopes_[id]);
    }
    for (const FactorId id : factors_.ids()) {
        const Spreads& spreads = *factors_[id].spreads;
        float* always = &sums[factors_[id].first_parameter];
        float* by_period = always + (spreads.with_traffic > 0 ? 2 : 1);
        for (std::size_t period = 0; period <= periods_.count; ++period) {
            const float slope = effects_[id][period];
            const float level = periods_.levels[period];
            always[0] += slope;
            if (spreads.with_traffic > 0) always[1] += slope * level * (squares ? level : 1);
            if (spreads.by_period > 0 && period < periods_.count) by_period[period] += slope;
        }
    }
}

// Pieces add up to trips, so it is their mean that matters. Poisson's likelihood fits that, however skewed they are.
double SpeedModel::evaluate(const Evidence& evidence, double trust, std::span<const float> parameters,
                            std::span<float> gradient) {
    double value = 0;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        gradient[i] = precisions_[i] * parameters[i];
        value += gradient[i] * parameters[i] / 2;
    }
    predict(parameters);
    const double of_pieces = std::exp(parameters[kParameterOfPieces]);
    const double weight = trust / kPriors.dispersion_of_pieces;
    double slope_of_pieces = 0;
    sum_up(evidence.pieces, [&](const Observations::Observation& seen, double predicted) {
        const double excess = of_pieces * predicted - seen.seconds;
        value += weight * (excess - seen.seconds * std::log1p(excess / seen.seconds));
        slope_of_pieces += weight * excess;
        return weight * excess;
    });
    gradient[kParameterOfPieces] += static_cast<float>(slope_of_pieces);
    sum_up(evidence.trips, [&](const Observations::Observation& seen, double predicted) {
        const double freedom = kPriors.degrees_of_freedom;
        const double residual = std::log(predicted / seen.seconds);
        const double scale = freedom * kPriors.variance_of_trip(seen.expected_seconds) *
                             (residual < 0 ? kPriors.skew * kPriors.skew : 1);
        value += trust * (freedom + 1) / 2 * std::log1p(residual * residual / scale);
        return trust * (freedom + 1) * residual / (scale + residual * residual);
    });
    gather(gradient, false);
    return value;
}

std::vector<float> SpeedModel::estimate_curvatures(const Evidence& evidence, double trust) {
    std::vector<float> curvatures = precisions_;
    predict(parameters_);
    const double weight = trust / kPriors.dispersion_of_pieces;
    sum_up(evidence.pieces, [&](const Observations::Observation&, double predicted) { return weight * predicted; });
    curvatures[kParameterOfPieces] += static_cast<float>(weight * evidence.pieces.total_seconds());
    // A factor is mostly that of a small part of a trip, and its curvature goes by the square of that.
    constexpr double kPartOfTrip = 0.2;
    sum_up(evidence.trips, [&](const Observations::Observation& seen, double) {
        return trust * kPartOfTrip / kPriors.variance_of_trip(seen.expected_seconds);
    });
    gather(curvatures, true);

    return curvatures;
}

void SpeedModel::fit(const Evidence& evidence, double trust, int iterations, const std::function<void()>& on_step) {
    add_new_elements();
    const Objective objective = [&](std::span<const float> at, std::span<float> gradient) {
        on_step();
        return evaluate(evidence, trust, at, gradient);
    };
    minimize(objective, parameters_, estimate_curvatures(evidence, trust), iterations);
}

}  // namespace chemin

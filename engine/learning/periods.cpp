#include "engine/learning/periods.hpp"

#include <numeric>

#include "engine/learning/priors.hpp"

namespace chemin {
namespace {

using ByHour = std::array<double, kHoursPerWeek>;

double pace_of(const HourlyPaces& paces, const Element& element, std::size_t hour) {
    const CurveId curve = element.is_turn() ? CurveId{} : paces.of_edge[element.road];
    return curve.valid() ? paces.curves[curve][hour] / SpeedCurve::kStoredPace : 1;
}

/// How far drives are from the map's durations for their hour.
struct Residuals {
    ByHour sums{};  ///< Of logarithms, each times its weight.
    ByHour weights{};
    ByHour seconds{};

    /// `weigh(observation, predicted)` gives its weight and its residual. What all hours share is taken out.
    void add(const Observations& observations, const Elements& elements, const HourlyPaces& paces, auto weigh) {
        Residuals own;
        observations.for_each([&](const Observations::Observation& seen) {
            if (seen.hour == kAnyHour) return;
            double predicted = seen.expected_seconds;
            for (const auto [id, share] : seen.terms)
                predicted += share * elements.all()[id].seconds * (pace_of(paces, elements.all()[id], seen.hour) - 1);
            const auto [weight, residual] = weigh(seen, predicted);
            own.sums[seen.hour] += weight * residual;
            own.weights[seen.hour] += weight;
            seconds[seen.hour] += seen.seconds;
        });
        const double mean =
            std::reduce(own.sums.begin(), own.sums.end()) / std::reduce(own.weights.begin(), own.weights.end(), 1e-9);
        for (std::size_t hour = 0; hour < kHoursPerWeek; ++hour) {
            sums[hour] += own.sums[hour] - mean * own.weights[hour];
            weights[hour] += own.weights[hour];
        }
    }
};

/// A sum of effects that hours share, each drawn towards 0 by its prior. They are fitted in turn (backfitting).
ByHour smooth_effects(const Residuals& residuals, double trust) {
    struct Sharing {
        std::size_t (*group_of)(std::size_t hour);
        double spread;
        ByHour effects{};
    };
    std::array sharings{Sharing{[](std::size_t hour) { return hour % 24; }, 0.06},
                        Sharing{[](std::size_t hour) { return hour % 24 + (hour / 24 < 5 ? 0 : 24); }, 0.06},
                        Sharing{[](std::size_t hour) { return (hour + 1) % kHoursPerWeek / 4; }, 0.03},
                        Sharing{[](std::size_t hour) { return hour; }, 0.02}};
    ByHour total{};
    for (int round = 0; round < 30; ++round) {
        for (Sharing& sharing : sharings) {
            ByHour sums{};
            ByHour weights{};
            for (std::size_t hour = 0; hour < kHoursPerWeek; ++hour) {
                const std::size_t group = sharing.group_of(hour);
                total[hour] -= sharing.effects[group];
                sums[group] += trust * (residuals.sums[hour] - residuals.weights[hour] * total[hour]);
                weights[group] += trust * residuals.weights[hour];
            }
            for (std::size_t group = 0; group < kHoursPerWeek; ++group)
                sharing.effects[group] = sums[group] / (weights[group] + 1 / (sharing.spread * sharing.spread));
            for (std::size_t hour = 0; hour < kHoursPerWeek; ++hour)
                total[hour] += sharing.effects[sharing.group_of(hour)];
        }
    }
    return total;
}

/// The logarithm of each hour's pace in the map, on the roads that have been driven.
ByHour levels_of_map(const Elements& elements, const HourlyPaces& paces) {
    ByHour levels{};
    double seconds = 0;
    for (const Element& element : elements.all()) {
        seconds += element.seconds;
        for (std::size_t hour = 0; hour < kHoursPerWeek; ++hour)
            levels[hour] += element.seconds * pace_of(paces, element, hour);
    }
    for (double& level : levels) level = std::log(level / seconds);
    return levels;
}

struct HourGroup {
    std::vector<std::size_t> hours;
    double share;
    double level;
    double tide;  ///< Mornings and evenings are busy in opposite directions, so they are kept apart.
};

/// Joins the two groups that lose least by it, again and again (Ward, 1963).
void merge_groups(std::vector<HourGroup>& groups) {
    constexpr double kNegligible = 2e-6;
    while (groups.size() > 1) {
        std::tuple best{std::numeric_limits<double>::infinity(), std::size_t{0}, std::size_t{0}};
        for (std::size_t b = 1; b < groups.size(); ++b) {
            for (std::size_t a = 0; a < b; ++a) {
                const double distance = std::hypot(groups[a].level - groups[b].level, groups[a].tide - groups[b].tide);
                best = std::min(best, {distance * distance / (1 / groups[a].share + 1 / groups[b].share), a, b});
            }
        }
        const auto [loss, a, b] = best;
        if (groups.size() <= LearntPeriods::kMost && loss > kNegligible) return;
        HourGroup& joined = groups[a];
        joined.share += groups[b].share;
        joined.level = std::lerp(joined.level, groups[b].level, groups[b].share / joined.share);
        joined.tide = std::lerp(joined.tide, groups[b].tide, groups[b].share / joined.share);
        std::ranges::copy(groups[b].hours, std::back_inserter(joined.hours));
        groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(b));
    }
}

}  // namespace

LearntPeriods find_periods(const Evidence& evidence, const Elements& elements, const HourlyPaces& paces, double trust) {
    constexpr double kWeightOfTide = 0.25;
    constexpr double kFurthestResidual = 0.7;
    Residuals residuals;
    residuals.add(evidence.pieces, elements, paces, [](const Observations::Observation& seen, double predicted) {
        return std::pair{predicted / kPriors.dispersion_of_pieces, seen.seconds / predicted - 1};
    });
    residuals.add(evidence.trips, elements, paces, [&](const Observations::Observation& seen, double predicted) {
        return std::pair{1 / (2 * kPriors.variance_of_trip(seen.expected_seconds)),
                         std::clamp(std::log(seen.seconds / predicted), -kFurthestResidual, kFurthestResidual)};
    });
    ByHour levels = levels_of_map(elements, paces);
    std::ranges::transform(levels, smooth_effects(residuals, trust), levels.begin(), std::plus{});

    // An ordinary day is one of the logs, as far as they can tell. Otherwise it is mostly the waking hours.
    const double dated = std::reduce(residuals.seconds.begin(), residuals.seconds.end());
    const double of_logs = dated > 0 ? trust / 2 : 0;
    std::vector<HourGroup> groups;
    for (std::size_t hour = 0; hour < kHoursPerWeek; ++hour) {
        const bool is_awake = hour % 24 >= 7 && hour % 24 < 21;
        const double share = of_logs * residuals.seconds[hour] / std::max(dated, 1.0) +
                             (1 - of_logs) * (is_awake ? 3.0 : 1.0) / (7 * (3 * 14 + 10));
        const double busy = trust * kWeightOfTide * (levels[hour] - std::ranges::min(levels));
        groups.push_back({{hour}, share, levels[hour], hour % 24 < 13 ? busy : -busy});
    }
    merge_groups(groups);

    LearntPeriods periods{groups.size()};
    double mean = 0;
    for (const HourGroup& group : groups) mean += group.share * group.level;
    for (std::size_t period = 0; period < groups.size(); ++period) {
        for (const std::size_t hour : groups[period].hours) periods.of_hour[hour] = static_cast<std::uint8_t>(period);
        periods.levels[period] = static_cast<float>(groups[period].level - mean);
        periods.shares[period] = static_cast<float>(groups[period].share);
    }
    return periods;
}

}  // namespace chemin

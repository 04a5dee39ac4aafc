#include "engine/fleet/hours.hpp"

#include "routing/clock/conditions.hpp"
#include "routing/clock/period_indexes.hpp"

namespace chemin {
namespace {

using fleet::LocationId;
using fleet::Matrix;

/// Hours in which the roads are alike.
struct KindOfHour {
    Period period;
    double count = 0;
    Matrix sample{};
    std::size_t stand_in = 0;  ///< Among those that get a matrix.
    double factor = 1;
    double error = 1e9;  ///< Of that stand-in, as a share of the times.
};

/// Unlike a search's period, it has all that is closed for that hour.
Period period_of_hour(const Costing& costing, Instant start) {
    const Interval hour{start, start + kHour};
    Period period = Period::during(costing.roads(), *costing.clock(), hour, Direction::forward);
    period.closure_dates = period.dates;
    period.shut_gates = gates_shut_during(costing.roads(), *costing.clock(), hour);
    return period;
}

fleet::TravelTable during(const Method& method, const Period& period, auto find_table) {
    const Costing costing = method.costing.during(period);
    if (method.periods == nullptr) return find_table(Method{costing});
    // Asking for it has it made, if the request has enough work for it.
    method.periods->hierarchy(period);
    return find_table(method.periods->method(costing));
}

/// The factor that makes the model's sample most like the kind's, and the error that is left. Short legs, which most
/// are, count as much as long ones.
std::pair<double, double> likeness(const KindOfHour& kind, const KindOfHour& model) {
    constexpr double kShortLeg = 120;
    // The sample may miss a road that closes.
    constexpr double kErrorOfOtherClosures = 0.005;
    const auto mean = [&](auto value) {
        double sum = 0;
        double count = 1e-9;
        for (const LocationId from : IdRange<LocationId>{kind.sample.size()}) {
            for (const LocationId to : IdRange<LocationId>{kind.sample.size()}) {
                const double own = kind.sample(from, to);
                const double other = model.sample(from, to);
                if (own == 0 || other == 0) continue;
                const double weight = 1 / (kShortLeg + std::min(own, other));
                sum += weight * value(own, other);
                count += weight;
            }
        }
        return sum / count;
    };
    const double factor = std::exp(mean(
        [](double own, double other) { return std::max(own, other) == Matrix::kNoWay ? 0 : std::log(own / other); }));
    const bool closes_alike =
        kind.period.shut_gates == model.period.shut_gates && kind.period.dates == model.period.dates;
    const double error = mean([&](double own, double other) {
        return own == Matrix::kNoWay && own == other ? 0 : std::min(std::abs(factor * other / own - 1), 1.0);
    });
    return {factor, error + (closes_alike ? 0 : kErrorOfOtherClosures)};
}

/// Greedily, each time the one that takes most of the error away.
std::vector<std::size_t> choose_stand_ins(std::vector<KindOfHour>& kinds, std::size_t most) {
    constexpr double kTolerated = 0.002;
    std::vector<std::vector<std::pair<double, double>>> fits(kinds.size());
    for (std::size_t model = 0; model < kinds.size(); ++model) {
        WorkLimit::spend(100 * kinds.size());
        for (const KindOfHour& kind : kinds) fits[model].push_back(likeness(kind, kinds[model]));
    }
    std::vector<std::size_t> chosen;
    while (chosen.size() < most && std::ranges::max_element(kinds, {}, &KindOfHour::error)->error > kTolerated) {
        const auto best = std::ranges::min_element(fits, {}, [&](const auto& of_model) {
            double left = 0;
            for (std::size_t i = 0; i < kinds.size(); ++i)
                left += kinds[i].count * std::min(kinds[i].error, of_model[i].second);
            return left;
        });
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            if ((*best)[i].second >= kinds[i].error) continue;
            std::tie(kinds[i].factor, kinds[i].error) = (*best)[i];
            kinds[i].stand_in = chosen.size();
        }
        chosen.push_back(static_cast<std::size_t>(best - fits.begin()));
    }
    return chosen;
}

}  // namespace

fleet::TravelTable table_by_the_hour(const VehicleRoads& roads, const Method& method, const TableFiller& filler,
                                     WantedValues wanted, fleet::Window horizon, std::size_t most_matrices) {
    const Costing& costing = method.costing;
    const Instant first =
        costing.clock()->boundary(roads.instant(horizon.open) + Duration{1}, kHour, Direction::backward, ZoneId{0});
    std::vector<KindOfHour> kinds;
    std::vector<std::size_t> kind_of_hour;
    for (Instant start = first; kinds.empty() || start < roads.instant(horizon.close); start = start + kHour) {
        Period period = period_of_hour(costing, start);
        auto known = std::ranges::find(kinds, period, &KindOfHour::period);
        if (known == kinds.end()) known = kinds.insert(known, {std::move(period)});
        ++known->count;
        kind_of_hour.push_back(static_cast<std::size_t>(known - kinds.begin()));
    }
    const std::vector<LocationId> sample = filler.sample();
    for (KindOfHour& kind : kinds)
        kind.sample = during(method, kind.period, [&](const Method& then) {
                          return filler.table_between(then, {}, sample);
                      }).seconds;

    fleet::TravelTable table;
    for (const std::size_t chosen : choose_stand_ins(kinds, most_matrices)) {
        fleet::TravelTable found =
            during(method, kinds[chosen].period, [&](const Method& then) { return filler.table(then, wanted); });
        if (table.seconds.empty()) {
            table = std::move(found);
            continue;
        }
        table.metres.fill_gaps(found.metres);
        table.costs.fill_gaps(found.costs);
        table.periods.push_back(std::move(found.seconds));
    }
    table.first_hour = first - roads.instant({});
    for (const std::size_t kind : kind_of_hour) table.hours.push_back({kinds[kind].stand_in, kinds[kind].factor});
    // A leg that is closed in the most usual hour still needs a cost for the others.
    if (std::ranges::any_of(table.periods, [&](const Matrix& other) { return other.fills_gap_of(table.seconds); })) {
        table.periods.push_back(table.seconds);
        for (fleet::TravelTable::Hour& hour : table.hours)
            hour.matrix = hour.matrix == 0 ? table.periods.size() : hour.matrix;
        for (const Matrix& other : table.periods) table.seconds.fill_gaps(other);
    }
    return table;
}

}  // namespace chemin

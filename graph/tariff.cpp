#include "graph/tariff.hpp"

#include <algorithm>

namespace chemin {
namespace {

/// The highest rate. A continent holds fewer than 2^31 of any quantity, so costs stay below infinity.
constexpr double kTopRate = 1 << 28;

/// The price of an hour if neither fuel nor time costs anything. It only breaks ties between routes that are all free.
constexpr double kTieBreakingHourPrice = 0.01;

/// The rates of `cheapest`, scaled so that the highest is `kTopRate`. A positive price never rounds to zero.
Rates price_rates(Tariff tariff) {
    if (tariff.fuel_price * tariff.consumption == 0 && tariff.hour_price == 0) {
        tariff.hour_price = kTieBreakingHourPrice;
    }
    const Price one = tariff.price({.duration{1}, .fuel{1}, .toll{1}, .ferry{1}});
    const double charge = Money{1}.units();
    const double per_unit = kTopRate / std::max({one.time, one.fuel, one.toll, one.ferry, charge});
    const auto rate = [&](double price) -> Cost {
        return price > 0 ? std::max(std::llround(price * per_unit), 1LL) : 0;
    };
    return {{.duration{rate(one.time)},
             .fuel{rate(one.fuel)},
             .toll{rate(one.toll)},
             .ferry{rate(one.ferry)},
             .charge{rate(charge)}},
            per_unit};
}

}  // namespace

Price Tariff::price(const Quantities& used) const {
    return {.fuel = used.fuel.units() / 100'000 * consumption * fuel_price,
            .toll = used.toll.units() / 1000 * toll_price + used.charge.units(),
            .ferry = used.ferry.units() / 1000 * ferry_price,
            .time = used.duration.units() / 3600 * hour_price};
}

Rates Rates::of(Metric metric, const Tariff& tariff) {
    if (metric == Metric::fastest) return {{.duration{1}, .penalty{1}}, Duration::kPerUnit};
    if (metric == Metric::shortest) return {{.length{1}}, Length::kPerUnit};
    return price_rates(tariff);
}

}  // namespace chemin

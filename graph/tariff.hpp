#pragma once

#include <array>
#include <string_view>

#include "chemin/request.hpp"
#include "graph/quantities.hpp"

namespace chemin {

using api::Metric;

inline constexpr std::array kMetrics{Metric::fastest, Metric::shortest, Metric::cheapest};
inline constexpr std::array<std::string_view, 3> kMetricNames{"fastest", "shortest", "cheapest"};

constexpr std::string_view name_of(Metric metric) { return kMetricNames[static_cast<std::size_t>(metric)]; }

/// The price of a route by its parts, in the profile's currency.
struct Price {
    double fuel = 0;
    double toll = 0;
    double ferry = 0;
    double time = 0;

    double total() const { return fuel + toll + ferry + time; }
};

/// What things cost, in the profile's currency.
struct Tariff {
    /// The highest value of any field. It leaves room for the weakest currencies.
    static constexpr double kMax = 1e9;

    double fuel_price = 0;   ///< Per litre.
    double consumption = 0;  ///< Litres per 100 km at the reference speed.
    double toll_price = 0;   ///< Per km.
    double ferry_price = 0;  ///< Per km.
    double hour_price = 0;

    Price price(const Quantities& used) const;
    bool operator==(const Tariff&) const = default;
};

/// The fields of a tariff, by the names that profile files and requests both use.
inline constexpr std::array<std::pair<std::string_view, double Tariff::*>, 5> kTariffFields{{
    {"fuel_price", &Tariff::fuel_price},
    {"consumption", &Tariff::consumption},
    {"toll_price", &Tariff::toll_price},
    {"ferry_price", &Tariff::ferry_price},
    {"hour_price", &Tariff::hour_price},
}};

/// A metric as a linear function: `each` holds the integer cost of one count of each quantity.
struct Rates {
    Quantities each;
    double per_unit = 1;  ///< The cost of one second, metre or unit of currency.

    static Rates of(Metric metric, const Tariff& tariff);

    Cost cost(const Quantities& used) const {
        Cost sum = 0;
        Quantities::each([&](std::int64_t rate, std::int64_t count) { sum += rate * count; }, each, used);
        return sum;
    }

    bool operator==(const Rates&) const = default;
};

}  // namespace chemin

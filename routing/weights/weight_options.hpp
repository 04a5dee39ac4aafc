#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/roads.hpp"
#include "routing/weights/factor_areas.hpp"
#include "routing/weights/factors.hpp"

namespace chemin {

/// Prices that override a tariff's own. Each replaces the field of `Tariff` with the same name.
struct PriceOptions {
    std::optional<double> fuel_price{};
    std::optional<double> consumption{};
    std::optional<double> toll_price{};
    std::optional<double> ferry_price{};
    std::optional<double> hour_price{};

    Tariff applied_to(const Tariff& tariff) const {
        return {fuel_price.value_or(tariff.fuel_price), consumption.value_or(tariff.consumption),
                toll_price.value_or(tariff.toll_price), ferry_price.value_or(tariff.ferry_price),
                hour_price.value_or(tariff.hour_price)};
    }

    bool operator==(const PriceOptions&) const = default;
};

/// The options of a request that decide what a road weighs, and whether it may be used. What is not given stays as the
/// profile has it.
struct WeightOptions : PriceOptions {
    Metric metric = Metric::fastest;
    std::optional<double> height{};
    std::optional<double> width{};
    std::optional<double> length{};
    std::optional<double> weight{};
    Traits exclude{};
    std::vector<Polygon> avoid{};
    std::vector<Factor> factors{};
    std::vector<FactorArea> areas{};
    std::optional<double> axle_load{};
    std::optional<bool> hazmat{};
    std::string depart_at{};  ///< As `parse_time` reads it, or empty.
    std::string arrive_by{};

    bool has_time() const { return !depart_at.empty() || !arrive_by.empty(); }

    std::optional<double> size(Dimension dimension) const {
        if (dimension == Dimension::no_clock) return has_time() ? std::optional{0.0} : std::nullopt;
        if (dimension == Dimension::hazmat) return hazmat;
        return std::array{height, width, length, weight, axle_load}[static_cast<std::size_t>(dimension)];
    }
};

}  // namespace chemin

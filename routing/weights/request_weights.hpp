#pragma once

#include "graph/size.hpp"
#include "graph/tariff.hpp"

namespace chemin {

using api::Request;

/// `tariff`, with those prices of a `Request` or of `Prices` that are given.
Tariff with_prices(const Tariff& tariff, const auto& given) {
    return {given.fuel_price.value_or(tariff.fuel_price), given.consumption.value_or(tariff.consumption),
            given.toll_price.value_or(tariff.toll_price), given.ferry_price.value_or(tariff.ferry_price),
            given.hour_price.value_or(tariff.hour_price)};
}

inline bool has_prices(const Request& request) {
    return request.fuel_price || request.consumption || request.toll_price || request.ferry_price || request.hour_price;
}

inline bool has_time(const Request& request) { return !request.depart_at.empty() || !request.arrive_by.empty(); }

/// Nothing where the vehicle stays as the profile has it.
inline std::optional<double> size_in(const Request& request, Dimension dimension) {
    if (dimension == Dimension::no_clock) return has_time(request) ? std::optional{0.0} : std::nullopt;
    if (dimension == Dimension::hazmat) return request.hazmat;
    return std::array{request.height, request.width, request.length, request.weight,
                      request.axle_load}[static_cast<std::size_t>(dimension)];
}

}  // namespace chemin

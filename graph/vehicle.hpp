#pragma once

#include <array>
#include <cassert>
#include <string_view>

#include "graph/size.hpp"
#include "graph/tariff.hpp"

namespace chemin {

enum class TravelMode : std::uint8_t { driving, cycling, walking };

inline constexpr std::array<std::string_view, 3> kTravelModeNames{"driving", "cycling", "walking"};

/// The part of a profile that queries need.
struct Vehicle {
    static constexpr std::size_t kCurveSpeeds = 256;

    Tariff tariff;
    BasicSize size;                                            ///< `Roads::own_size` has all dimensions.
    std::array<std::uint16_t, kCurveSpeeds> fuel_per_mille{};  ///< Consumption at each km/h; 1000 is the reference.
    std::array<char, 4> currency_code{};
    TravelMode mode = TravelMode::driving;
    bool continue_straight = true;
    bool drives_on_left = false;              ///< On most roads. See `Roads::drives_on_left`.
    std::uint8_t highest_factor_tenths = 10;  ///< The profile's highest `Highway::factor`, rounded up.

    std::string_view currency() const { return {currency_code.data(), 3}; }
    double highest_factor() const { return highest_factor_tenths / 10.0; }

    /// The speed must not be negative.
    std::uint16_t fuel_per_mille_at(double km_per_hour) const {
        assert(km_per_hour >= 0);
        return fuel_per_mille[static_cast<std::size_t>(std::lrint(std::min(km_per_hour, kCurveSpeeds - 1.0)))];
    }

    /// Rounds up.
    Fuel fuel_for(Length length, double km_per_hour) const {
        return {(length.count * fuel_per_mille_at(km_per_hour) + 999) / 1000};
    }

    /// The consumption at one speed over that at another.
    double fuel_ratio(double km_per_hour, double other) const {
        return fuel_per_mille_at(km_per_hour) / std::max<double>(fuel_per_mille_at(other), 1);
    }
};

}  // namespace chemin

#pragma once

#include <array>
#include <cassert>
#include <limits>
#include <string_view>

#include "graph/tariff.hpp"

namespace chemin {

enum class Dimension : std::uint8_t { height, width, length, weight };

inline constexpr std::array kDimensions{Dimension::height, Dimension::width, Dimension::length, Dimension::weight};
inline constexpr std::array<std::string_view, 4> kDimensionNames{"height", "width", "length", "weight"};

constexpr std::string_view name_of(Dimension dimension) { return kDimensionNames[static_cast<std::size_t>(dimension)]; }

/// A vehicle's size, or a road's size limit. Given in metres and tonnes, and kept in thousandths of them.
class Size {
public:
    static constexpr double kMax = 1e6;

    static constexpr Size unlimited() {
        Size size;
        size.thousandths_.fill(std::numeric_limits<std::uint32_t>::max());
        return size;
    }

    double operator[](Dimension dimension) const { return thousandths_[static_cast<std::size_t>(dimension)] / 1000.0; }

    void set(Dimension dimension, double value) {
        thousandths_[static_cast<std::size_t>(dimension)] =
            static_cast<std::uint32_t>(std::lrint(std::min(value, kMax) * 1000));
    }

    bool fits(const Size& limit) const {
        for (std::size_t i = 0; i < thousandths_.size(); ++i) {
            if (thousandths_[i] > limit.thousandths_[i]) return false;
        }
        return true;
    }

    bool operator==(const Size&) const = default;

private:
    std::array<std::uint32_t, 4> thousandths_{};
};

enum class TravelMode : std::uint8_t { driving, cycling, walking };

inline constexpr std::array<std::string_view, 3> kTravelModeNames{"driving", "cycling", "walking"};

/// The part of a profile that queries need.
struct Vehicle {
    static constexpr std::size_t kCurveSpeeds = 256;

    Tariff tariff;
    Size size;
    std::array<std::uint16_t, kCurveSpeeds> fuel_per_mille{};  ///< Consumption at each km/h; 1000 is the reference.
    std::array<char, 4> currency_code{};
    TravelMode mode = TravelMode::driving;
    bool continue_straight = true;
    bool drives_on_left = false;
    std::uint8_t highest_factor_tenths = 10;  ///< The profile's highest `Highway::factor`, rounded up.

    std::string_view currency() const { return {currency_code.data(), 3}; }
    double highest_factor() const { return highest_factor_tenths / 10.0; }

    /// Rounds up. The speed must not be negative.
    Fuel fuel_for(Length length, double km_per_hour) const {
        assert(km_per_hour >= 0);
        const auto speed = static_cast<std::size_t>(std::lrint(std::min(km_per_hour, kCurveSpeeds - 1.0)));
        return {(length.count * fuel_per_mille[speed] + 999) / 1000};
    }
};

}  // namespace chemin

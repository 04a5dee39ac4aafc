#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

namespace chemin {

/// What a road may limit. `hazmat` is 1 for a vehicle with dangerous goods, and 0 on a road that bans them. Likewise
/// `no_clock` is 1 for a request without a time, and 0 on a road that is open only at some times.
enum class Dimension : std::uint8_t { height, width, length, weight, axle_load, hazmat, no_clock };

inline constexpr std::array kDimensions{Dimension::height,    Dimension::width,  Dimension::length,  Dimension::weight,
                                        Dimension::axle_load, Dimension::hazmat, Dimension::no_clock};
inline constexpr std::array<std::string_view, kDimensions.size()> kDimensionNames{
    "height", "width", "length", "weight", "axle_load", "hazmat", "no_clock"};

constexpr std::string_view name_of(Dimension dimension) { return kDimensionNames[static_cast<std::size_t>(dimension)]; }

/// The first `N` dimensions of a vehicle, or a road's limits on them. They are given in metres and tonnes, and kept in
/// thousandths.
template <std::size_t N>
class Measurements {
public:
    static constexpr double kMax = 1e6;

    Measurements() = default;
    /// Takes the dimensions that both have. Any others are 0.
    template <std::size_t M>
    explicit Measurements(const Measurements<M>& other) {
        std::copy_n(other.thousandths_.begin(), std::min(N, M), thousandths_.begin());
    }

    static constexpr Measurements unlimited() {
        Measurements size;
        size.thousandths_.fill(std::numeric_limits<std::uint32_t>::max());
        return size;
    }

    double operator[](Dimension dimension) const { return thousandths_[static_cast<std::size_t>(dimension)] / 1000.0; }

    void set(Dimension dimension, double value) {
        thousandths_[static_cast<std::size_t>(dimension)] =
            static_cast<std::uint32_t>(std::lrint(std::min(value, kMax) * 1000));
    }

    template <std::size_t M>
    bool fits(const Measurements<M>& limit) const {
        for (std::size_t i = 0; i < std::min(N, M); ++i) {
            if (thousandths_[i] > limit.thousandths_[i]) return false;
        }
        return true;
    }

    /// The lower value of each dimension.
    friend Measurements tighter(Measurements a, const Measurements& b) {
        std::ranges::transform(a.thousandths_, b.thousandths_, a.thousandths_.begin(), std::ranges::min);
        return a;
    }

    bool operator==(const Measurements&) const = default;

private:
    template <std::size_t>
    friend class Measurements;

    std::array<std::uint32_t, N> thousandths_{};
};

using Size = Measurements<kDimensions.size()>;
/// Height, width, length and weight: all that a map without `Limits` knows.
using BasicSize = Measurements<4>;

/// The limit of what only a request with a time may use.
inline Size only_with_clock() {
    Size limit = Size::unlimited();
    limit.set(Dimension::no_clock, 0);
    return limit;
}

/// In tonnes, where only the weight is given. The rear axle bears most of it, up to the European Union's limit for a
/// driven one (Directive 96/53/EC).
inline double usual_axle_load(double weight) { return std::min(0.6 * weight, 11.5); }

}  // namespace chemin

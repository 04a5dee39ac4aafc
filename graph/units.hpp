#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

#include "support/error.hpp"

namespace chemin {

/// A fixed-point amount, which counts steps of `1 / PerUnit` of the unit that users see. Sums of integers do not depend
/// on their order, so all exact algorithms agree to the last digit.
template <class Tag, int PerUnit>
struct Measure {
    static constexpr int kPerUnit = PerUnit;

    std::int64_t count = 0;

    static Measure nearest(double units) { return {std::llround(units * PerUnit)}; }
    static Measure at_least(double units) { return {std::llround(std::ceil(units * PerUnit))}; }

    constexpr double units() const { return static_cast<double>(count) / PerUnit; }

    constexpr void operator+=(Measure other) { count += other.count; }
    friend constexpr Measure operator+(Measure a, Measure b) { return {a.count + b.count}; }
    friend constexpr Measure operator-(Measure a, Measure b) { return {a.count - b.count}; }
    friend constexpr auto operator<=>(Measure, Measure) = default;
};

using Length = Measure<struct LengthTag, 10>;       ///< Metres, counted in decimetres.
using Duration = Measure<struct DurationTag, 100>;  ///< Seconds, counted in hundredths.
using Money = Measure<struct MoneyTag, 100>;        ///< The profile's currency, counted in hundredths.

/// Fuel, as the metres that it would last at the reference speed. This makes it independent of a vehicle's consumption.
using Fuel = Measure<struct FuelTag, 10>;

/// A measure as the map file stores it, in 32 unsigned bits. Throws `Error` for one that does not fit.
template <class M>
class Packed {
public:
    Packed() = default;
    Packed(M measure) : count_{static_cast<std::uint32_t>(measure.count)} {
        if (count_ != measure.count) throw Error{"a road is too long or too slow to be stored"};
    }

    operator M() const { return {count_}; }
    M get() const { return {count_}; }

private:
    std::uint32_t count_ = 0;
};

/// What a search minimises. Its unit depends on the metric.
using Cost = std::int64_t;

/// Above any real cost, and far enough below the largest integer that three of them can be added.
inline constexpr Cost kInfinity = Cost{1} << 61;

/// A cost as the map file and the hierarchies store it.
using Weight = std::uint32_t;

}  // namespace chemin

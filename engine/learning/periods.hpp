#pragma once

#include "engine/learning/observations.hpp"
#include "import/speeds/hourly_paces.hpp"

namespace chemin {

/// The hours of the week, in a few groups with like traffic. Each group costs requests with a time one hierarchy.
struct LearntPeriods {
    static constexpr std::size_t kMost = 11;

    /// Drives without a date are in a period of their own, after the others.
    std::size_t of(std::uint8_t hour) const { return hour == kAnyHour ? count : of_hour[hour]; }

    std::size_t count = 0;
    std::array<std::uint8_t, kHoursPerWeek> of_hour{};
    /// For each period: the logarithm of how much longer drives take than usual, and its share of an ordinary day.
    std::array<float, kMost + 1> levels{};
    std::array<float, kMost + 1> shares{};
};

/// `paces` are the map's. They stand in where the logs have few drives. `trust` is the weight of all evidence.
LearntPeriods find_periods(const Evidence& evidence, const Elements& elements, const HourlyPaces& paces, double trust);

}  // namespace chemin

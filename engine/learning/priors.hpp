#pragma once

namespace chemin {

/// What learning expects of logs. The figures were chosen by the error on trips that were kept back.
struct LearningPriors {
    /// The variance of a piece's seconds, over their mean. It also allows for the pieces of one driver being alike.
    double dispersion_of_pieces = 70;
    /// The standard deviation of the logarithm of a long trip's duration, and the seconds that any trip adds to it.
    double spread_of_trips = 0.13;
    double seconds_of_noise = 30;
    /// Of Student's distribution. They are few, since trips with detours and stops are common.
    double degrees_of_freedom = 4;
    /// Those only ever make a trip longer, by 3% in the median of taxis' traces. A wider spread to that side undoes it.
    double skew = 1.2;
    /// Drivers do not take the best way, and take time at both ends. So pieces and trips may differ by about this much.
    double spread_of_kinds = 0.15;
    /// A factor cannot change a turn that takes no time. So it works on these seconds more, which are then taken off.
    double seed_of_turn = 0.5;
    /// Small logs are of few drivers and days. With this many hours of driving, evidence counts half.
    double hours_for_half_trust = 50;

    constexpr double variance_of_trip(double seconds) const {
        return spread_of_trips * spread_of_trips + seconds_of_noise * seconds_of_noise / (seconds * seconds);
    }
};

inline constexpr LearningPriors kPriors;

}  // namespace chemin

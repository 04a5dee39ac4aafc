#pragma once

#include "engine/benchmark/trials.hpp"

namespace chemin {

/// One algorithm's run over the trials, on one thread. Times are in microseconds.
struct Measurement {
    Algorithm algorithm;
    std::vector<Cost> costs{};
    std::vector<double> times{};  ///< Of the search alone.
    double mean_with_path = 0;
    double mean_settled = 0;

    double mean() const;
    double percentile(double share) const;
};

/// Stops early once `seconds` have passed, though not before ten trials. `warm_up` runs first, briefly and unmeasured.
Measurement measure(PathFinder& finder, const Method& method, std::span<const Trial> trials,
                    std::span<const Trial> warm_up, double seconds);

/// The ratio of the two mean times. It is taken within each of nine groups of the trials, and the median counts, so a
/// few interrupted searches do not move it.
double speedup(const Measurement& measured, const Measurement& yardstick);

/// The answers that differ from the yardstick's by more than the factor `inflate`.
std::size_t count_mismatches(const Measurement& measured, const Measurement& yardstick, double inflate);

}  // namespace chemin

#pragma once

#include <atomic>
#include <vector>

#include "routing/clock/period.hpp"

namespace chemin {

/// Compares the hours of a map's usual speeds. Any thread may call any member.
class Slowdowns {
public:
    /// The roads must have no traffic.
    explicit Slowdowns(const Roads& roads);

    /// No road takes more than this many times as long in `other` as at its quickest in `first`. Infinite if their
    /// traffic differs.
    double between(const Period& first, const Period& other) const;
    /// Without the hours in which no road is quicker than in another. The least durations stay the same.
    Period without_slower_hours(Period period) const;

private:
    struct PaceRange {
        double least = std::numeric_limits<double>::infinity();
        double most = 0;
    };

    double between(HourOfWeek first, HourOfWeek other) const;

    UsualSpeeds speeds_;
    IdVector<CurveId, PaceRange> stored_paces_;  ///< Of the roads with each curve, for the hours that it leaves out.
    mutable std::vector<std::atomic<double>> known_;  ///< For each pair of hours. 0 until it is first asked for.
};

}  // namespace chemin

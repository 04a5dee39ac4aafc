#pragma once

#include "graph/timetable.hpp"

namespace chemin::transit {

using BerthId = Id<struct BerthTag>;

/// A stop, as seen by the vehicles that have the same rules for changes there. Most stops have just one.
struct Berth {
    StopId stop;
    Vehicles vehicles{};
};

/// Numbers the berths along a Hilbert curve, so that those near each other mostly have numbers near each other.
class Berths {
public:
    explicit Berths(const Timetable& timetable);

    std::size_t size() const { return berths_.size(); }
    const Berth& operator[](BerthId id) const { return berths_[id]; }
    IdRange<BerthId> at(StopId stop) const { return {ranges_[stop].first, ranges_[stop].second}; }
    /// The one that a trip uses.
    BerthId find(StopId stop, Vehicles trip) const;

private:
    IdVector<BerthId, Berth>
        berths_;  ///< Those of a stop are sorted by their vehicles, so that for all others is last.
    IdVector<StopId, std::pair<std::uint32_t, std::uint32_t>> ranges_;
};

}  // namespace chemin::transit

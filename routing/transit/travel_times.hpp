#pragma once

#include "routing/transit/raptor.hpp"

// Travel times by public transport to many places, and over many departures.
namespace chemin::transit {

/// The departures of a window, one a minute, in the times of a search.
struct Departures {
    Departures(Seconds start, Seconds window, Seconds longest_journey);

    /// How many of their travel times come before a percentile's, in rising order.
    std::size_t rank_of(double percentile) const;

    std::vector<Seconds> times;  ///< From the last to the first.
    Seconds longest;
};

/// The walks from each stop to some places, which should be numbered so that neighbours stay together.
class Destinations {
public:
    /// `last_walks` has those to each place.
    Destinations(std::span<const std::vector<Walk>> last_walks, std::size_t stop_count);

    std::size_t size() const { return size_; }
    std::span<const WalkBlock> from(StopId stop) const { return blocks_[stop]; }

private:
    std::size_t size_;
    IdVector<StopId, std::vector<WalkBlock>> blocks_;
};

/// From one start after another. The arguments must outlive it, and one thread at a time may use it.
class TravelTimes {
public:
    /// The end of the journey behind a travel time.
    struct Ending {
        AlightingId last;
        Seconds last_walk;
    };

    TravelTimes(Raptor& raptor, const Runs& runs, const ChangeRules& rules, const Departures& departures,
                const Destinations& destinations, bool keeps_endings);

    void search(std::span<const Walk> first_stops);

    /// For each place, with the wait at the start. One that is longer than the longest journey is `kNever`.
    std::vector<Seconds> percentile(double percentile) const;
    /// `time` must be one of the place's travel times.
    Ending ending(std::size_t place, Seconds time) const;

private:
    /// The departures of 16 places lie together, as `select_times` reads them.
    std::size_t index_of(std::size_t place, std::size_t departure) const {
        constexpr std::size_t kSize = WalkBlock::kSize;
        return (place / kSize * departures_.times.size() + departure) * kSize + place % kSize;
    }

    Raptor& raptor_;
    const Runs& runs_;
    const ChangeRules& rules_;
    const Departures& departures_;
    const Destinations& destinations_;
    std::vector<Seconds> arrivals_;
    std::vector<std::uint32_t> sources_;
    std::vector<WalkStart> last_walks_;
    std::vector<Seconds> taken_;
    std::vector<std::uint32_t> endings_;
};

}  // namespace chemin::transit

#pragma once

#include <map>

#include "routing/transit/berths.hpp"
#include "routing/transit/stop_links.hpp"
#include "routing/transit/walk_blocks.hpp"

namespace chemin::transit {

/// A time at the profile's speed, as a traveller takes it who needs `pace` times as long.
inline Seconds at_pace(Seconds time, double pace) {
    constexpr double kRoundingError = 1e-6;
    return pace == 1 ? time : Seconds{std::lrint(std::ceil(time.count() * pace - kRoundingError))};
}

/// What a request allows between two vehicles.
struct ChangeOptions {
    Seconds max_walk;
    double pace = 1;
    std::optional<Seconds> least_change{};  ///< In the place of the feed's time at each stop.
    bool is_slow = false;                   ///< Slower than the travellers whom the feed's times are for.

    auto operator<=>(const ChangeOptions&) const = default;
};

/// How long each change takes, by the walks and the feed's rules. Each part is worked out when it is first needed. Any
/// thread may call any member, with a search that suits the links.
class Changes {
public:
    /// Walks between two stops that have proved slower than the links have them.
    using Corrections = std::map<std::pair<StopId, StopId>, Seconds>;

    /// From one berth or, backward, to it.
    struct Spread {
        Seconds own = kNever;    ///< At the same berth.
        bool has_rules = false;  ///< Whether any change takes another time than its walk.
        std::vector<WalkBlock> others{};
    };

    struct Change {
        Seconds time = kNever;    ///< The least between the two vehicles.
        Walk walk{};              ///< That part of it.
        bool is_by_rule = false;  ///< If so, the time holds whatever the streets are like.
    };

    /// `berths` must outlive it.
    Changes(Timetable timetable, const Berths& berths, std::shared_ptr<const StopLinks> links, ChangeOptions options);
    /// `base` must have no corrections, and outlive it.
    Changes(const Changes& base, Corrections corrections);

    const Timetable& timetable() const { return timetable_; }
    const Berths& berths() const { return berths_; }
    const StopLinks& links() const { return *links_; }
    const ChangeOptions& options() const { return options_; }
    /// No other has the same.
    std::uint64_t serial() const { return serial_; }

    const Spread& spread(StreetSearch& search, BerthId berth, Direction direction) const {
        const Changes& owner = base_ == nullptr || is_corrected_[berths_[berth].stop] ? *this : *base_;
        return owner.spreads_[direction].get(berth.value, [&] { return owner.find_spread(search, berth, direction); });
    }
    Change between(StreetSearch& search, const Ride& before, const Ride& after) const;

    /// Those that the traveller may make from a stop or, backward, to it.
    std::vector<Walk> walks(StreetSearch& search, StopId stop, Direction direction) const;

private:
    /// As the traveller makes it, if at all.
    std::optional<Walk> allowed(Walk walk, StopId from, StopId to) const;
    /// The time of the rule that holds, which may be `Transfer::kAsWalked`.
    Seconds rule_for(const Berth& here, const Berth& there, Direction direction,
                     std::span<const SpecificTransfer> specific) const;
    std::vector<SpecificTransfer> specific_rules(const Berth& here, Direction direction) const;
    Change change_of(StopId here, StopId there, Seconds rule, const Walk* walk) const;
    Spread find_spread(StreetSearch& search, BerthId berth, Direction direction) const;

    Timetable timetable_;
    const Berths& berths_;
    std::shared_ptr<const StopLinks> links_;
    ChangeOptions options_;
    static inline std::atomic<std::uint64_t> last_serial = 0;
    std::uint64_t serial_ = ++last_serial;
    BothWays<LazyArray<Spread>> spreads_;

    const Changes* base_ = nullptr;
    Corrections corrections_;
    IdVector<StopId, bool> is_corrected_;
};

/// One thread's means to change. The references must outlive it.
struct ChangeRules {
    const Changes& changes;
    StreetSearch& streets;
    std::size_t max_rides;
};

}  // namespace chemin::transit

#pragma once

#include <map>

#include "routing/transit/berths.hpp"
#include "routing/transit/itinerary.hpp"

namespace chemin::transit {

/// What a request changes of the timetable. All lists are sorted.
struct Selection {
    bool needs_wheelchair = false;
    bool needs_bike = false;
    std::vector<LineId> closed_lines{};
    std::vector<StopId> closed_stops{};
    std::map<LineId, Seconds> headways{};

    bool leaves_open(const Timetable& timetable, StopId stop) const {
        return !std::ranges::binary_search(closed_stops, stop) &&
               !(needs_wheelchair && timetable.details_of(stop).wheelchair == Allowed::no);
    }
    auto operator<=>(const Selection&) const = default;
};

/// The times of a search count from an origin, in its direction.
struct SearchClock {
    /// All searches that begin on one day, in UTC, share their origin, and so their runs.
    static SearchClock for_start(Time start, Direction direction) {
        return {direction == Direction::forward ? std::chrono::floor<std::chrono::days>(start)
                                                : std::chrono::ceil<std::chrono::days>(start),
                direction};
    }

    Seconds elapsed(Time time) const {
        return Seconds{direction == Direction::forward ? time - origin : origin - time};
    }
    Time time(Seconds since) const { return direction == Direction::forward ? origin + since : origin - since; }
    auto operator<=>(const SearchClock&) const = default;

    Time origin;
    Direction direction;
};

/// Runs that make the same halts, of which none overtakes another. Backward, time and the order of calls are mirrored,
/// so that the same search serves `arrive_by`.
struct RunGroup {
    struct Halt {
        BerthId berth;
        bool may_board;
        bool may_alight;

        auto operator<=>(const Halt&) const = default;
    };

    std::vector<Halt> halts;
    std::vector<Run> runs{};
    std::vector<Seconds> departures{};  ///< Call after call, as a search for a run reads them.
    std::vector<Seconds> arrivals{};    ///< Run after run, as a ride does.
};

using LineRuns = std::vector<RunGroup>;

/// What never changes of a timetable's runs.
struct RunIndex {
    explicit RunIndex(const Timetable& timetable);

    Berths berths;
    Lists<PatternId, LineId> patterns;
};

/// Lays out the vehicles that searches with one clock may ride. Calendars, headways, time zones, updates and scenarios
/// all end here. The arguments must outlive it.
class LinePlanner {
public:
    LinePlanner(const Timetable& timetable, const RunIndex& index, SearchClock clock, const Selection& selection,
                std::span<const std::shared_ptr<const Realtime>> updates);

    /// Whether the selection or the updates may change the line.
    bool changes(LineId line) const;
    /// Throws `Refusal` if the system lacks its time zone.
    LineRuns lay_out(LineId line);

private:
    struct ServiceDay {
        Date date;
        Time start;
    };

    std::span<const RunUpdate> updates_of(LineId line) const;
    std::span<const ServiceDay> service_days(LineId line);
    std::vector<Run> planned_runs(LineId line, ServiceDay day) const;
    std::vector<Run> with_headway(std::vector<Run> planned, Seconds headway) const;
    std::vector<Run> runs_of(LineId line);
    bool is_usable(const Run& run) const;
    void find_halts(const Run& run, std::vector<RunGroup::Halt>& halts) const;
    CallTimes times_at(const Run& run, std::size_t halt) const;
    void add_groups(const std::vector<RunGroup::Halt>& halts, std::vector<Run> runs, LineRuns& groups) const;

    const Timetable& timetable_;
    const RunIndex& index_;
    SearchClock clock_;
    Time first_;  ///< Between these, a search may ride.
    Time last_;
    const Selection& selection_;
    std::span<const std::shared_ptr<const Realtime>> updates_;
    std::map<TextId, std::vector<ServiceDay>> days_by_zone_;
};

}  // namespace chemin::transit

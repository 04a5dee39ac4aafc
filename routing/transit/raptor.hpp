#pragma once

#include "routing/transit/runs.hpp"
#include "routing/transit/stop_links.hpp"

namespace chemin::transit {

/// What a request allows between two vehicles. The references must outlive it.
struct ChangeRules {
    const Timetable& timetable;
    const StopLinks& links;
    StreetSearch& streets;
    Seconds max_walk;
    std::optional<Seconds> least_change;  ///< In the place of the feed's time at each stop.
    std::size_t max_rides;
};

/// One vehicle of a journey, with the calls as its pattern numbers them.
struct Ride {
    PatternId pattern;
    Runs::Run run;
    std::size_t board;
    std::size_t alight;
};

/// The rides of a journey in the order of time, and the walks before, between and after them.
struct Itinerary {
    std::vector<Ride> rides{};
    std::vector<Seconds> walks{};
};

/// RAPTOR (Delling, Pajor and Werneck, 2012). Round k finds the earliest arrivals with k vehicles: it scans each route
/// once from the stops that the round before has improved, and then walks on from where it got off.
///
/// A walk has a limit, so two may not follow each other. That is why a stop has one label for getting off there, and
/// another for being ready to board.
class Raptor {
public:
    /// The arguments must outlive it.
    Raptor(const Runs& runs, const ChangeRules& rules);

    /// Forgets all labels, and prunes by the way on from these stops to one goal, if there are any.
    void reset(std::span<const Walk> to_goal = {});

    /// Leaves at `start` for `first_stops`, and finds what arrives before `bound`. The labels of earlier calls stay, so
    /// a series of falling starts only pays for what each improves (range RAPTOR).
    void search(Seconds start, std::span<const Walk> first_stops, Seconds bound);

    /// The earliest time to get off at a stop, with any number of vehicles. `kNever` if there is none.
    Seconds alighting(StopId stop) const { return rounds_[round_count_ - 1].alighted[stop]; }
    /// The stops for which the last search has improved that.
    std::span<const StopId> improved() const { return improved_.stops(); }

    /// An arrival at the goal that is earlier than any with fewer rides.
    struct Arrival {
        std::size_t rides;
        Walk last_walk;
        Seconds time;
    };
    /// By rising number of rides. Valid after one search.
    std::span<const Arrival> arrivals() const { return arrivals_; }
    Itinerary itinerary(const Arrival& arrival) const;

private:
    struct Boarded {
        RouteId route;
        std::uint32_t run = 0;
        std::uint32_t board = 0;
        std::uint32_t alight = 0;
    };

    /// The best with at most so many rides. The way to a label is in the first round that has its time.
    struct Round {
        IdVector<StopId, Seconds> alighted;
        IdVector<StopId, Seconds> ready;
        IdVector<StopId, Boarded> ridden;
        IdVector<StopId, Walk> walked;
    };

    class StopSet {
    public:
        explicit StopSet(std::size_t stop_count) : has_(stop_count) {}

        bool has(StopId stop) const { return has_[stop] != 0; }
        std::span<const StopId> stops() const { return stops_; }
        void add(StopId stop) {
            if (std::exchange(has_[stop], 1) == 0) stops_.push_back(stop);
        }
        void clear() {
            for (const StopId stop : stops_) has_[stop] = 0;
            stops_.clear();
        }

    private:
        IdVector<StopId, std::uint8_t> has_;
        std::vector<StopId> stops_;
    };

    void open_round(std::size_t round);
    void scan_routes(std::size_t round);
    void scan_route(std::size_t round, RouteId id, std::uint32_t first_call);
    void alight(std::size_t round, StopId stop, Seconds time, Boarded ride);
    void change(std::size_t round);
    void make_ready(std::size_t round, StopId stop, Seconds time, Walk from);
    std::size_t first_round_with(IdVector<StopId, Seconds> Round::*label, StopId stop, std::size_t last) const;

    const Runs& runs_;
    const ChangeRules& rules_;
    std::vector<Round> rounds_;  ///< Those past `round_count_` only keep their memory.
    std::size_t round_count_ = 0;
    IdVector<StopId, Seconds> to_goal_;
    std::vector<Arrival> arrivals_;
    Seconds bound_{};
    StopSet newly_ready_;
    StopSet newly_alighted_;
    StopSet improved_;
    IdVector<RouteId, std::uint32_t> first_calls_;
    std::vector<RouteId> queued_routes_;
};

}  // namespace chemin::transit

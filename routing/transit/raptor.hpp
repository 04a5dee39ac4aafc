#pragma once

#include "routing/transit/changes.hpp"
#include "routing/transit/runs.hpp"

namespace chemin::transit {

using AlightingId = Id<struct AlightingTag>;

/// RAPTOR (Delling, Pajor and Werneck, 2012). Round k finds the earliest arrivals with k vehicles: it boards at the
/// berths that the round before has improved, and then changes from where it got off. As in trip-based routing (Witt,
/// 2015), each halt keeps the earliest run that has been ridden on from it, so no round repeats another's work. Where
/// the runs have earned their shortcuts, a round follows those instead of changing and boarding, which makes it
/// trip-based routing in full.
///
/// A walk has a limit, so two may not follow each other. That is why a berth has one label for getting off there, and
/// another for being ready to board. One thread at a time may use it.
class Raptor {
public:
    /// Where one gets off a ride.
    struct Alighting {
        HaltId halt;
        Seconds time;
        std::uint32_t boarding;  ///< Its index.
    };

    /// An arrival at the goal that is earlier than any with fewer rides.
    struct Arrival {
        std::size_t rides;
        AlightingId last;
        Seconds time;
    };

    /// Forgets all, for one search that prunes by the way on from these stops to a goal. The arguments must outlive it.
    /// If the goal `is_stop`, the walks must be just those of the changes to its platforms.
    void aim(const Runs& runs, const ChangeRules& rules, std::span<const Walk> to_goal, bool is_stop);
    /// Forgets all, for searches without a goal. Their labels stay, so a series of falling starts and bounds only pays
    /// for what each improves (range RAPTOR). Only if it `keeps_rides` may those be asked for.
    void open_range(const Runs& runs, const ChangeRules& rules, bool keeps_rides);

    /// Leaves at `start` for `first_stops`, and finds what arrives before `bound`.
    void search(Seconds start, std::span<const Walk> first_stops, Seconds bound);

    /// By rising number of rides.
    std::span<const Arrival> arrivals() const { return arrivals_; }
    /// Calls `visit(stop, time, id)` for each berth at which the last search may have got off sooner than any before.
    void for_each_improvement(auto visit) const {
        for (const auto& [berth, id] : improved_) {
            if (last_alighting_[berth] == id) visit(changes_->berths()[berth].stop, alightings_[id].time, id);
        }
    }

    /// All that lead to an alighting, in the order of time.
    std::vector<Ride> rides(AlightingId last) const;
    Seconds time_of(AlightingId id) const { return alightings_[id].time; }

private:
    struct Boarding {
        HaltId halt;
        std::uint32_t run;
        AlightingId after;  ///< Invalid for the first ride.
        bool stays_seated = false;
    };

    struct Labels {
        IdVector<BerthId, Seconds> alighted;
        IdVector<BerthId, Seconds> ready;
        /// As `Runs::run_counts`. A route's last halt has the earliest run into which one has stayed seated, and a run
        /// has 0 once that has been done.
        std::vector<std::uint32_t> ridden;
        /// Whoever is ready later at a halt, or at a berth, catches no run there that is earlier than those ridden.
        IdVector<HaltId, Seconds> last_chance;
        IdVector<BerthId, Seconds> due;
    };

    /// The hops that a ride is the first to cover.
    struct Stretch {
        std::uint32_t boarding;
        HaltId last;
    };

    void reset(const Runs& runs, const ChangeRules& rules, std::size_t layers);
    void clear_labels();
    void open_round();
    void board(const Labels& before);
    void ride(const Runs::Route& route, Boarding boarding, HaltId until);
    void stay_seated(const Runs::Route& route, Boarding boarding, std::uint32_t end_of_runs);
    void alight(BerthId berth, Alighting alighting);
    void change(std::span<const std::pair<BerthId, AlightingId>> alighted);
    void close_round();
    void follow_shortcuts();
    bool leads_on(BerthId berth, Seconds time);
    std::vector<Shortcut> find_shortcuts(const Runs& runs, const ChangeRules& rules, const Runs::Route& route,
                                         std::uint32_t run);

    const Runs* runs_ = nullptr;
    const Changes* changes_ = nullptr;
    StreetSearch* streets_ = nullptr;
    std::size_t max_rides_ = 0;
    std::shared_ptr<const Shortcuts> shortcuts_;
    std::unique_ptr<Raptor> shortcut_finder_;
    IdVector<BerthId, Seconds> onward_;  ///< While it finds shortcuts: after the second ride and a walk.

    /// The best with at most so many rides. One layer serves all rounds unless a range has few rides.
    std::vector<Labels> layers_;
    Labels* labels_ = nullptr;  ///< Of the round.
    std::size_t round_ = 0;
    bool keeps_rides_ = true;
    bool is_cut_short_ = false;  ///< By the limit on rides, so that an earlier start cannot build on one layer.
    Seconds bound_{};

    std::vector<Boarding> boardings_;
    IdVector<AlightingId, Alighting> alightings_;
    IdVector<BerthId, AlightingId> last_alighting_;
    IdVector<BerthId, std::uint32_t> ready_after_;  ///< The value of an `AlightingId`.
    std::vector<std::pair<BerthId, AlightingId>> improved_;
    std::vector<WalkStart> walk_starts_;
    std::vector<Stretch> stretches_;  ///< Of this round, and of the one before.
    std::vector<Stretch> last_stretches_;
    std::vector<std::pair<Runs::RouteRun, AlightingId>> seats_;

    IdVector<BerthId, Seconds> to_goal_;
    std::vector<Arrival> arrivals_;
    Marks due_;
    Marks newly_alighted_;
    Marks open_halts_;
};

}  // namespace chemin::transit

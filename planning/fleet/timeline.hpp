#pragma once

#include "planning/fleet/problem.hpp"

// How time passes on a tour. The search and the final plan both go by this.
namespace chemin::fleet {

/// Where a vehicle's day stands after some stops.
struct Tally {
    Duration now{};
    Duration since_rest{};  ///< Of driving.
    Duration travel{};
    Duration stays{};
    Duration waited{};
    /// How much later the day could have started before something changes other than the waiting (Savelsbergh).
    Duration slack = kNever;
    double late_cost = 0;
    bool is_late = false;

    static Tally at_start(const Vehicle& vehicle, Duration start) {
        return {start, vehicle.underway ? vehicle.underway->driven : Duration{}};
    }
};

/// One thing that a vehicle does.
struct Event {
    enum class Kind : std::uint8_t { start, task, reload, pause, rest, end };

    Kind kind = Kind::task;
    Duration arrival{};
    Duration waiting{};
    Duration setup{};
    Duration service{};
    Duration driven{};  ///< Of the leg that it lies on or ends.

    Duration begin() const { return arrival + waiting; }
    Duration leave() const { return begin() + setup + service; }
};

/// One leg and the stop at its end.
struct Stage {
    LocationId from;
    Stop stop;
    bool is_last = false;  ///< If so, the stop is the vehicle's end.
    std::span<const Break> breaks{};
    Duration not_before{};
    bool waits_for_window = true;
};

/// Moves a tally on. `Road` has `time(from, to, departure)`, and is told each event by `note`.
template <class Road>
class Timeline {
public:
    /// The arguments must outlive it.
    Timeline(const Problem& problem, const Vehicle& vehicle, Road& road)
        : problem_{problem},
          vehicle_{vehicle},
          road_{road},
          goes_by_clock_{!problem.tables[vehicle.table].hours.empty()} {}

    void advance(Tally& tally, const Stage& stage) {
        covered_ = {};
        drive_ = road_.time(stage.from, stage.stop.place, tally.now);
        for (const Break& pause : stage.breaks) take(tally, stage, pause);
        drive_until(tally, stage, kNever);
        tally.travel += covered_;
        arrive(tally, stage);
    }

private:
    void drive_until(Tally& tally, const Stage& stage, Duration until) {
        constexpr std::int64_t kMostRestsOnLeg = 1000;
        tally.is_late |= drive_ >= kNever;
        if (drive_.count / kMostRestsOnLeg > vehicle_.rest.after.count) return void(tally.is_late = true);
        while (covered_ < drive_ && tally.now < until && drive_ < kNever) {
            if (tally.since_rest >= vehicle_.rest.after) {
                stand(tally, {.kind = Event::Kind::rest, .arrival = tally.now, .service = vehicle_.rest.service});
                retime(tally, stage);
                continue;
            }
            const Duration part =
                std::min({drive_ - covered_, until - tally.now, vehicle_.rest.after - tally.since_rest});
            tally.now += part;
            tally.since_rest += part;
            covered_ += part;
        }
    }

    /// A leg that is interrupted takes as long as if the vehicle had left that much later.
    void retime(Tally& tally, const Stage& stage) {
        if (covered_ < drive_)
            drive_ = std::max(covered_, road_.time(stage.from, stage.stop.place, tally.now - covered_));
        tally.is_late |= drive_ >= kNever;
    }

    /// A break is never the worse for being taken as soon as it may be, and the vehicle drives until then.
    void take(Tally& tally, const Stage& stage, const Break& pause) {
        const Window& aim = pause.windows.next(tally.now);
        // By the clock, a leg has an exact time only in one piece. So a break waits for its end, if it can.
        const bool waits_for_end = goes_by_clock_ && tally.now < aim.open &&
                                   tally.now + drive_ - covered_ <= aim.close &&
                                   tally.since_rest + drive_ - covered_ <= vehicle_.rest.after;
        bound_slack(tally, aim.close - tally.now - (waits_for_end ? drive_ - covered_ : Duration{}));
        drive_until(tally, stage, waits_for_end ? kNever : aim.open);
        const Window& window = pause.windows.next(tally.now);
        tally.is_late |= tally.now > window.close;
        stand(tally, {.kind = Event::Kind::pause,
                      .arrival = tally.now,
                      .waiting = std::max(window.open - tally.now, Duration{}),
                      .service = pause.service});
        retime(tally, stage);
    }

    void arrive(Tally& tally, const Stage& stage) {
        Event event{.kind = stage.is_last ? Event::Kind::end : Event::Kind::reload, .arrival = tally.now};
        Duration begin = std::max(tally.now, stage.not_before);
        Duration close = vehicle_.shift.close;
        if (stage.stop.task.valid()) {
            const Task& task = problem_.tasks[stage.stop.task];
            const Window& window = task.windows.next(begin);
            const Stay& stay = task.stay_of(vehicle_.crew);
            if (stage.waits_for_window) begin = std::max(begin, window.open);
            close = window.close;
            event.kind = Event::Kind::task;
            event.setup = stay.between(stage.from, stage.stop.place) - stay.service;
            event.service = stay.service;
            if (begin < task.due) {
                bound_slack(tally, task.due - tally.now);
            } else {
                tally.late_cost += task.per_late_hour * hours(begin - task.due);
            }
        } else if (!stage.is_last) {
            event.service = vehicle_.reloading.service;
        }
        tally.is_late |= begin > close;
        bound_slack(tally, close - tally.now);
        event.waiting = begin - tally.now;
        tally.stays += event.setup + event.service;
        stand(tally, event);
    }

    void stand(Tally& tally, Event event) {
        event.driven = covered_;
        road_.note(event);
        if (vehicle_.rest.after < kNever) {
            const bool is_off_duty = event.kind == Event::Kind::pause || event.kind == Event::Kind::rest;
            const Duration spare = event.waiting + (is_off_duty ? event.service : Duration{}) - vehicle_.rest.service;
            if (spare >= Duration{}) tally.since_rest = {};
            if (spare >= Duration{} && spare < event.waiting) bound_slack(tally, spare);
        }
        tally.waited += event.waiting;
        tally.now = event.leave();
    }

    static void bound_slack(Tally& tally, Duration room) { tally.slack = std::min(tally.slack, tally.waited + room); }

    const Problem& problem_;
    const Vehicle& vehicle_;
    Road& road_;
    bool goes_by_clock_;
    Duration drive_;    ///< Of the whole leg.
    Duration covered_;  ///< So far.
};

/// What is left to choose once the order of the stops is known.
struct Timing {
    Duration start{};
    /// For each visit, how many breaks have been taken by then. Empty for a vehicle without breaks.
    std::vector<std::size_t> breaks_by{};
    /// For each visit, a time before which it does not begin. May be empty.
    std::vector<Duration> not_before{};
    bool waits_for_windows = true;

    /// The one that ends at `visit`, which is not the start.
    Stage stage(const Vehicle& vehicle, std::span<const Stop> stops, std::size_t visit) const {
        const bool is_last = visit > stops.size();
        return {visit > 1 ? stops[visit - 2].place : vehicle.start,
                is_last ? Stop{{}, vehicle.end} : stops[visit - 1],
                is_last,
                breaks_by.empty()
                    ? std::span<const Break>{}
                    : std::span{vehicle.breaks}.subspan(breaks_by[visit - 1], breaks_by[visit] - breaks_by[visit - 1]),
                not_before.empty() ? Duration{} : not_before[visit],
                waits_for_windows};
    }

    /// The vehicle as it leaves. One that starts before its goods are released waits for them.
    Tally leave(const Vehicle& vehicle) const {
        Tally tally = Tally::at_start(vehicle, start);
        if (!not_before.empty()) tally.now = std::max(start, not_before.front());
        tally.waited = tally.now - start;
        return tally;
    }
};

}  // namespace chemin::fleet

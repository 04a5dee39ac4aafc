#include "routing/clock/timed_roads.hpp"

#include <algorithm>
#include <cmath>

namespace chemin {
namespace {

/// The pace on a closed road.
constexpr double kStandstill = std::numeric_limits<double>::infinity();

double pace_of(const TrafficRow& row) {
    return row.km_per_hour > 0 ? kPaceAtOneKmPerHour / row.km_per_hour : kStandstill;
}

Interval dates_of(const TrafficRow& row, const Clock& clock) { return row.is_current ? clock.live() : row.dates; }

std::uint32_t value_on(const Roads& roads, const Clock& clock, DirectedEdge directed, ScheduleId schedule,
                       Instant time) {
    const ZoneId zone = roads.zone(directed.edge());
    const Schedules& schedules = roads.schedules.value();
    const Locality locality{roads.start_point(directed),
                            std::chrono::minutes{clock.ahead_of_utc(time, zone).count / kMinute.count},
                            schedules.holidays_on(directed.edge())};
    return schedules.value_at(schedule, clock.local(time, zone), locality);
}

/// Part of a directed edge that has one speed at any time.
struct Stretch {
    Length from;
    Length to;
    SpeedCurve curve{};
    std::span<const TrafficRow> rows{};
};

/// What a drive has taken so far, in counts that are not yet rounded.
struct Effort {
    double duration = 0;
    double fuel = 0;
};

/// All that decides the pace on one directed edge.
class PacedEdge {
public:
    PacedEdge(const LiveNetwork& network, DirectedEdge directed)
        : stored_{*network.stored.roads},
          directed_{directed},
          zone_{stored_.zone(directed.edge())},
          rows_{network.roads->rows.of_edges[directed]} {
        if (stored_.usual_speeds) pieces_ = stored_.usual_speeds->pieces_of(directed);
        if (stored_.traits(directed).has(Trait::limited) && stored_.schedules)
            limits_ = stored_.schedules->paces.find(directed);
    }

    bool is_constant() const { return pieces_.empty() && rows_.empty() && limits_ == nullptr; }

    /// The stretch of `part` that holds the decimetre from `at`.
    Stretch stretch_at(EdgeInterval part, Length at) const {
        Stretch stretch{part.from, part.to};
        if (!pieces_.empty()) {
            const auto piece = std::ranges::upper_bound(pieces_, at, {}, [](const auto& one) { return one.end.get(); });
            if (piece != pieces_.begin()) stretch.from = std::max(stretch.from, piece[-1].end.get());
            stretch.to = std::min(stretch.to, piece->end.get());
            if (piece->curve.valid()) stretch.curve = stored_.usual_speeds->curve(piece->curve);
        }
        if (rows_.empty()) return stretch;
        const auto end_of = [](const TrafficRow& row) { return row.end.get(); };
        const auto next = std::ranges::upper_bound(rows_, at, {}, end_of);
        if (next != rows_.begin()) stretch.from = std::max(stretch.from, end_of(next[-1]));
        if (next == rows_.end()) return stretch;
        if (next->start.get() > at) {
            stretch.to = std::min(stretch.to, next->start.get());
            return stretch;
        }
        return {std::max(stretch.from, next->start.get()),
                std::min(stretch.to, end_of(*next)),
                stretch.curve,
                {next, std::ranges::upper_bound(rows_, end_of(*next), {}, end_of)}};
    }

    /// Adds a drive over the stretch to one that began at `start`. False if the stretch is closed.
    bool cross(const Stretch& stretch, const Clock& clock, Instant start, Direction direction, Effort& effort) const {
        for (auto rest = static_cast<double>((stretch.to - stretch.from).count); rest > 0;) {
            const Instant time = moved(start, {static_cast<std::int64_t>(effort.duration)}, direction);
            const double pace = pace_at(stretch, clock, direction == Direction::forward ? time : time - Duration{1});
            if (pace == kStandstill) return false;
            const auto change =
                static_cast<double>(elapsed(start, next_change(stretch, clock, time, direction), direction).count);
            const bool ends_before = effort.duration + rest * pace <= change;
            const double length = ends_before ? rest : (change - effort.duration) / pace;
            effort.duration = ends_before ? effort.duration + rest * pace : change;
            effort.fuel += length * fuel_at(pace);
            rest -= length;
        }
        return true;
    }

    /// The least for each count of `Length` within a period. Infinite if the stretch is closed.
    Effort least(const Stretch& stretch, const Period& period) const {
        const auto holds_throughout = [&](const TrafficRow& row) {
            if (row.is_current) return !period.lacks_current;
            return row.dates.covers(row.km_per_hour > 0 ? period.dates : period.closure_dates);
        };
        double certain = 0;
        for (const TrafficRow& row : stretch.rows)
            certain = std::max(certain, holds_throughout(row) ? pace_of(row) : 0);
        Effort found{kStandstill, kStandstill};
        const auto offer = [&](double pace) {
            if (pace < kStandstill) found = {std::min(found.duration, pace), std::min(found.fuel, fuel_at(pace))};
        };
        for (const TrafficRow& row : stretch.rows) {
            if (row.is_current ? period.has_current : row.dates.overlaps(period.dates))
                offer(std::max(pace_of(row), certain));
        }
        if (certain > 0) return found;

        constexpr Schedules::Rule kUnchanged{{}, Schedules::kStoredPace};
        for (const Schedules::Rule& limit :
             limits_ != nullptr ? stored_.schedules->rules[*limits_] : std::span{&kUnchanged, 1}) {
            if (period.hours.empty()) offer(usual_pace(stretch, {}, limit.value));
            for (const auto [zone, hour] : period.hours) {
                if (zone == zone_) offer(usual_pace(stretch, hour, limit.value));
            }
        }
        return found;
    }

    /// Durations are rounded up, after a slack that absorbs the errors of doubles.
    Quantities used(EdgeInterval part, Effort effort) const {
        constexpr double kSlack = 1e-6;
        Quantities used = as_stored(part);
        used.duration = {static_cast<std::int64_t>(std::ceil(effort.duration - kSlack))};
        used.penalty = {used.duration.count * stored_.edges[directed_.edge()].penalty_percent / 100};
        used.fuel = {static_cast<std::int64_t>(effort.fuel + (0.5 + kSlack))};
        return used;
    }

    Quantities as_stored(EdgeInterval part) const {
        const Quantities whole = stored_.quantities(directed_);
        return part.from == Length{} ? whole.share(part.to) : whole.share(part.to) - whole.share(part.from);
    }

private:
    /// Without traffic. `limit` is a value of `Schedules::paces`; a lowered speed limit caps the usual speed.
    double usual_pace(const Stretch& stretch, HourOfWeek hour, std::uint32_t limit) const {
        const double allowed = stored_.pace(directed_) * (limit / double{Schedules::kStoredPace});
        const double usual = stretch.curve.pace_at(hour, allowed);
        return limit > Schedules::kStoredPace ? std::max(usual, allowed) : usual;
    }

    double pace_at(const Stretch& stretch, const Clock& clock, Instant time) const {
        double slowest = 0;
        for (const TrafficRow& row : stretch.rows)
            slowest = std::max(slowest, dates_of(row, clock).contains(time) ? pace_of(row) : 0);
        if (slowest > 0) return slowest;
        return usual_pace(
            stretch, clock.local(time, zone_).hour_of_week(),
            limits_ != nullptr ? value_on(stored_, clock, directed_, *limits_, time) : Schedules::kStoredPace);
    }

    Instant next_change(const Stretch& stretch, const Clock& clock, Instant time, Direction direction) const {
        Instant change = limits_ != nullptr ? clock.boundary(time, kMinute, direction, zone_)
                                            : clock.boundary(time, kHour, direction, zone_);
        for (const TrafficRow& row : stretch.rows) {
            for (const Instant end : {dates_of(row, clock).from, dates_of(row, clock).until}) {
                const Duration ahead = elapsed(time, end, direction);
                if (ahead > Duration{} && ahead < elapsed(time, change, direction)) change = end;
            }
        }
        return change;
    }

    /// For each count of `Length`. Scaling the stored fuel keeps the part that the slope has in it.
    double fuel_at(double pace) const {
        const auto stored = static_cast<double>(stored_.attributes(directed_).fuel.get().count) /
                            static_cast<double>(stored_.length(directed_).count);
        if (stored_.traits(directed_).has(Trait::ferry)) return stored;
        return stored *
               stored_.vehicle.fuel_ratio(kPaceAtOneKmPerHour / pace, kPaceAtOneKmPerHour / stored_.pace(directed_));
    }

    const Roads& stored_;
    DirectedEdge directed_;
    ZoneId zone_;
    std::span<const UsualSpeeds::Piece> pieces_;
    std::span<const TrafficRow> rows_;
    const ScheduleId* limits_ = nullptr;
};

}  // namespace

bool is_open_at(const Roads& roads, const Clock& clock, VertexId vertex, Instant time) {
    if (!roads.schedules || !roads.traits(roads.directed_edge_of[vertex]).has(Trait::limited)) return true;
    return std::ranges::all_of(roads.schedules->gates.all_of(vertex), [&](const Schedules::Gate& gate) {
        return static_cast<Opening>(value_on(roads, clock, roads.directed_edge_of[vertex], gate.openings, time)) <=
               gate.least_open;
    });
}

[[gnu::flatten]] std::optional<Quantities> used_at(const LiveNetwork& network, const Clock& clock, EdgeInterval part,
                                                   Instant time, Direction direction) {
    const PacedEdge edge{network, part.directed};
    if (edge.is_constant()) return edge.as_stored(part);
    Effort effort;
    for (EdgeInterval rest = part; rest.from < rest.to;) {
        const bool is_forward = direction == Direction::forward;
        const Stretch stretch = edge.stretch_at(rest, is_forward ? rest.from : rest.to - Length{1});
        if (!edge.cross(stretch, clock, time, direction, effort)) return std::nullopt;
        is_forward ? rest.from = stretch.to : rest.to = stretch.from;
    }
    return edge.used(part, effort);
}

[[gnu::flatten]] std::optional<Quantities> least_used(const LiveNetwork& network, const Period& period,
                                                      EdgeInterval part) {
    const PacedEdge edge{network, part.directed};
    if (edge.is_constant()) return edge.as_stored(part);
    Effort effort;
    for (Length at = part.from; at < part.to;) {
        const Stretch stretch = edge.stretch_at(part, at);
        const Effort least = edge.least(stretch, period);
        if (least.duration == kStandstill) return std::nullopt;
        effort.duration += least.duration * static_cast<double>((stretch.to - at).count);
        effort.fuel += least.fuel * static_cast<double>((stretch.to - at).count);
        at = stretch.to;
    }
    return edge.used(part, effort);
}

bool has_traffic_at(const LiveRoads& roads, const Clock& clock, DirectedEdge directed, Length at, Instant time) {
    return std::ranges::any_of(roads.rows.of_edges[directed], [&](const TrafficRow& row) {
        return row.start.get() <= at && at < row.end.get() && dates_of(row, clock).contains(time);
    });
}

}  // namespace chemin

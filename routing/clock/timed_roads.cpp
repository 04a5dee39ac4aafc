#include "routing/clock/timed_roads.hpp"

#include <algorithm>
#include <cmath>

namespace chemin {
namespace {

/// Part of a directed edge that has one speed at any time.
struct Stretch {
    Length from;
    Length to;
    SpeedCurve curve{};
    std::optional<double> live_pace{};
    bool is_closed = false;  ///< By live traffic.
};

/// All that decides the pace on one directed edge.
class PacedEdge {
public:
    PacedEdge(const LiveNetwork& network, DirectedEdge directed) : stored_{*network.stored.roads}, directed_{directed} {
        const Traits traits = network.roads->traits(directed);
        if (stored_.usual_speeds) pieces_ = stored_.usual_speeds->pieces_of(directed);
        if (traits.has(Trait::live)) live_ = network.roads->traffic[directed];
        if (traits.has(Trait::limited) && stored_.schedules) limits_ = stored_.schedules->paces.find(directed);
    }

    bool is_constant() const { return pieces_.empty() && live_.empty() && limits_ == nullptr; }
    /// Null unless its speed limit depends on the time.
    const ScheduleId* limits() const { return limits_; }

    /// The stretch of `part` that holds the decimetre from `at`.
    Stretch stretch_at(EdgeInterval part, Length at) const {
        Stretch stretch{part.from, part.to};
        const auto narrow_to = [&](auto items, auto end_of) {
            const auto item = std::ranges::upper_bound(items, at, {}, end_of);
            if (item != items.begin()) stretch.from = std::max(stretch.from, end_of(item[-1]));
            stretch.to = std::min(stretch.to, end_of(*item));
            return item;
        };
        if (!pieces_.empty()) {
            const CurveId id = narrow_to(pieces_, [](const UsualSpeeds::Piece& one) { return one.end.get(); })->curve;
            if (id.valid()) stretch.curve = stored_.usual_speeds->curves[id];
        }
        if (live_.empty()) return stretch;
        const auto segment = narrow_to(live_, [](const LiveSegment& one) { return one.length.get(); });
        const LiveSegment before = segment == live_.begin() ? LiveSegment{} : segment[-1];
        stretch.is_closed = segment->source == LiveSegment::Source::closed;
        if (segment->source != LiveSegment::Source::profile) {
            stretch.live_pace = static_cast<double>((segment->duration.get() - before.duration.get()).count) /
                                static_cast<double>((segment->length.get() - before.length.get()).count);
        }
        return stretch;
    }

    /// Without live traffic. `limit` is a value of `Schedules::paces`; a lowered speed limit caps the usual speed.
    double pace(const Stretch& stretch, HourOfWeek hour, std::uint32_t limit) const {
        const double allowed = stored_.pace(directed_) * limit / Schedules::kStoredPace;
        const double usual = pace_at(stretch.curve, hour, allowed);
        return limit > Schedules::kStoredPace ? std::max(usual, allowed) : usual;
    }

    /// For each count of `Length`. Scaling the stored fuel keeps the part that the slope has in it.
    double fuel_at(double pace) const {
        const auto stored = static_cast<double>(stored_.attributes(directed_).fuel.get().count) /
                            static_cast<double>(stored_.length(directed_).count);
        if (stored_.traits(directed_).has(Trait::ferry)) return stored;
        return stored *
               stored_.vehicle.fuel_ratio(kPaceAtOneKmPerHour / pace, kPaceAtOneKmPerHour / stored_.pace(directed_));
    }

    /// The least pace within a period, and the least fuel for each count of `Length`. Infinite if the stretch is
    /// closed.
    std::pair<double, double> least(const Stretch& stretch, const Period& period) const {
        constexpr Schedules::Rule kUnchanged{{}, Schedules::kStoredPace};
        constexpr double kNever = std::numeric_limits<double>::infinity();
        std::pair found{kNever, kNever};
        const auto offer = [&](double own) {
            found = {std::min(found.first, own), std::min(found.second, fuel_at(own))};
        };
        if (stretch.live_pace && period.has_traffic && !stretch.is_closed) offer(*stretch.live_pace);
        if (stretch.live_pace && !period.lacks_traffic) return found;
        for (const Schedules::Rule& limit :
             limits_ != nullptr ? stored_.schedules->rules[*limits_] : std::span{&kUnchanged, 1}) {
            for (const HourOfWeek hour : period.hours) offer(pace(stretch, hour, limit.value));
        }
        return found;
    }

    Quantities with(EdgeInterval part, double duration, double fuel) const {
        const Quantities whole = stored_.quantities(directed_);
        Quantities used = whole.share(part.to) - whole.share(part.from);
        used.duration = {static_cast<std::int64_t>(duration)};
        used.penalty = {used.duration.count * stored_.edges[directed_.edge()].penalty_percent / 100};
        used.fuel = {static_cast<std::int64_t>(fuel)};
        return used;
    }

private:
    const Roads& stored_;
    DirectedEdge directed_;
    std::span<const UsualSpeeds::Piece> pieces_;
    std::span<const LiveSegment> live_;
    const ScheduleId* limits_ = nullptr;
};

/// A drive along one directed edge, forward or back in time.
class Drive {
public:
    Drive(const Roads& roads, const PacedEdge& edge, const Clock& clock, Instant start, Direction direction)
        : roads_{roads}, edge_{edge}, clock_{clock}, start_{start}, direction_{direction} {}

    /// False if the stretch is closed.
    bool cross(const Stretch& stretch) {
        for (auto rest = static_cast<double>((stretch.to - stretch.from).count); rest > 0;) {
            const Instant time = moved(start_, {static_cast<std::int64_t>(elapsed)}, direction_);
            const Instant inside = direction_ == Direction::forward ? time : time - Duration{1};
            const bool is_live = stretch.live_pace && clock_.is_live(inside);
            if (is_live && stretch.is_closed) return false;
            const double pace = is_live ? *stretch.live_pace : usual_pace(stretch, clock_.local(inside));
            const double change = next_change(stretch, time);
            const double length = elapsed + rest * pace <= change ? rest : (change - elapsed) / pace;
            elapsed = length == rest ? elapsed + rest * pace : change;
            fuel += length * edge_.fuel_at(pace);
            rest -= length;
        }
        return true;
    }

    double elapsed = 0;
    double fuel = 0;

private:
    double usual_pace(const Stretch& stretch, LocalTime time) const {
        return edge_.pace(
            stretch, time.hour_of_week(),
            edge_.limits() != nullptr ? roads_.schedules->value_at(*edge_.limits(), time) : Schedules::kStoredPace);
    }

    /// How long after the start the pace may next change.
    double next_change(const Stretch& stretch, Instant time) const {
        const auto after_start = [&](Instant other) {
            return (direction_ == Direction::forward ? other - start_ : start_ - other).count;
        };
        std::int64_t change =
            after_start(clock_.boundary(time, edge_.limits() != nullptr ? kMinute : kHour, direction_));
        for (const Instant end : {clock_.live_start(), clock_.live_end()}) {
            if (stretch.live_pace && after_start(end) > after_start(time)) change = std::min(change, after_start(end));
        }
        return static_cast<double>(change);
    }

    const Roads& roads_;
    const PacedEdge& edge_;
    const Clock& clock_;
    Instant start_;
    Direction direction_;
};

// Durations are rounded up. The slack absorbs the errors of doubles, and is graded so that a bound is never above a
// drive, and a drive forward never longer than the same one backward.
constexpr double kSlackOfBound = 1e-4;
constexpr BothWays<double> kSlackOfDrive{1e-6, 1e-9};

void sort_distinct(std::vector<HourOfWeek>& hours) {
    std::ranges::sort(hours);
    hours.erase(std::unique(hours.begin(), hours.end()), hours.end());
}

HourOfWeek twin_of(const Roads& roads, HourOfWeek hour) {
    return roads.usual_speeds ? roads.usual_speeds->twins[static_cast<std::size_t>(hour)] : HourOfWeek{};
}

}  // namespace

bool is_open_at(const Roads& roads, const Clock& clock, VertexId vertex, Instant time) {
    if (!roads.schedules || !roads.traits(roads.directed_edge_of[vertex]).has(Trait::limited)) return true;
    return std::ranges::all_of(roads.schedules->gates.all_of(vertex), [&](const Schedules::Gate& gate) {
        return static_cast<Opening>(roads.schedules->value_at(gate.openings, clock.local(time))) <= gate.least_open;
    });
}

std::optional<Quantities> used_at(const LiveNetwork& network, const Clock& clock, EdgeInterval part, Instant time,
                                  Direction direction) {
    const PacedEdge edge{network, part.directed};
    if (edge.is_constant()) return network.roads->quantities(part.directed, part.from, part.to);
    Drive drive{*network.roads, edge, clock, time, direction};
    for (EdgeInterval rest = part; rest.from < rest.to;) {
        const bool is_forward = direction == Direction::forward;
        const Stretch stretch = edge.stretch_at(rest, is_forward ? rest.from : rest.to - Length{1});
        if (!drive.cross(stretch)) return std::nullopt;
        is_forward ? rest.from = stretch.to : rest.to = stretch.from;
    }
    return edge.with(part, std::ceil(drive.elapsed - kSlackOfDrive[direction]), std::round(drive.fuel));
}

Period Period::between(const LiveRoads& roads, const Clock& clock, Instant first, Instant last) {
    Period period{{},
                  roads.traffic_count > 0 && first < clock.live_end() && last > clock.live_start(),
                  roads.traffic_count == 0 || first < clock.live_start() || last > clock.live_end()};
    for (Instant time = first; time < last; time = clock.boundary(time, kHour, Direction::forward))
        period.hours.push_back(twin_of(roads, clock.local(time).hour_of_week()));
    sort_distinct(period.hours);
    return period;
}

Period Period::always(const LiveRoads& roads) {
    Period period{{HourOfWeek{}}, roads.traffic_count > 0};
    for (std::size_t hour = 1; roads.usual_speeds && hour < kHoursPerWeek; ++hour) {
        if (const auto own = static_cast<HourOfWeek>(hour); twin_of(roads, own) == own) period.hours.push_back(own);
    }
    return period;
}

std::optional<Quantities> least_used(const LiveNetwork& network, const Period& period, EdgeInterval part) {
    const PacedEdge edge{network, part.directed};
    if (edge.is_constant()) return network.roads->quantities(part.directed, part.from, part.to);
    double duration = 0;
    double fuel = 0;
    for (Length at = part.from; at < part.to;) {
        const Stretch stretch = edge.stretch_at(part, at);
        const auto [least_pace, least_fuel] = edge.least(stretch, period);
        if (std::isinf(least_pace)) return std::nullopt;
        duration += least_pace * static_cast<double>((stretch.to - at).count);
        fuel += least_fuel * static_cast<double>((stretch.to - at).count);
        at = stretch.to;
    }
    return edge.with(part, std::ceil(duration - kSlackOfBound), std::floor(fuel));
}

Slowdown slowdown_between(const LiveNetwork& network, const Period& first, const Period& other) {
    // It leaves so few roads on which rounding goes beyond the ratio that their excess can be summed.
    constexpr double kMargin = 0.03;
    const Roads& roads = *network.roads;
    std::vector<std::pair<Duration, Duration>> durations;
    double ratio = 1;
    for (const DirectedEdge directed : roads.directed_edge_of) {
        const PacedEdge edge{network, directed};
        if (edge.is_constant()) continue;
        const EdgeInterval whole{directed, {}, roads.length(directed)};
        for (Stretch stretch; stretch.to < whole.to;) {
            stretch = edge.stretch_at(whole, stretch.to);
            const double pace = edge.least(stretch, first).first;
            const double other_pace = edge.least(stretch, other).first;
            if (!std::isinf(pace)) ratio = std::max(ratio, other_pace / pace);
        }
        const std::optional<Quantities> used = least_used(network, first, whole);
        const std::optional<Quantities> other_used = least_used(network, other, whole);
        if (used && other_used) durations.emplace_back(used->duration, other_used->duration);
    }
    ratio += kMargin;
    double slack = 2;  // For the road on which the first period ends, and for the last.
    for (const auto& [before, after] : durations)
        slack += std::max(static_cast<double>(after.count) - ratio * static_cast<double>(before.count), 0.0);
    return {ratio, {std::isinf(ratio) ? 0 : std::llround(slack + 1)}};
}

}  // namespace chemin

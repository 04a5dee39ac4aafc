#include "engine/learning/drives.hpp"

#include "routing/match/matcher.hpp"

namespace chemin {
namespace {

/// A standstill of this many seconds is no longer one for a light or a queue.
constexpr double kShortestStop = 180;
constexpr double kLongestGap = 300;
constexpr double kTopMetresPerSecond = 55;

std::vector<Fix> fixes_along(const LoggedTrace& trace) {
    std::vector<Fix> fixes;
    fixes.reserve(trace.places.size());
    for (std::size_t i = 0; i < trace.places.size(); ++i)
        fixes.push_back({.waypoint{.location = trace.places[i], .number = i}, .time = trace.seconds[i]});
    return fixes;
}

/// The hour of the week on the clock of a road, so many seconds after a start.
class HourFinder {
public:
    HourFinder(const Roads& roads, std::optional<WrittenTime> start) : roads_{roads} {
        if (start) clock_.emplace(roads, *start, Direction::forward, Instant{});
    }

    std::uint8_t operator()(const Traversal& road, double seconds) const {
        if (!clock_) return kAnyHour;
        const ZoneId zone = roads_.zone(road.directed.edge());
        return static_cast<std::uint8_t>(
            clock_->local(clock_->anchor(zone) + Duration::nearest(seconds), zone).hour_of_week());
    }

private:
    const Roads& roads_;
    std::optional<Clock> clock_;
};

void add_pieces(const Matching& matching, const LoggedTrace& part, const HourFinder& hour_at,
                std::vector<Drive>& pieces) {
    // A fix may be 10 m off, which would be all that a shorter piece shows.
    constexpr Length kShortestPiece{500};
    constexpr double kMostDetour = 2;
    std::vector<Traversal> traversals;
    Length length;
    bool is_on_roads = true;
    for (std::size_t first = 0, leg = 0; leg < matching.route.legs.size(); ++leg) {
        const Leg& next = matching.route.legs[leg];
        traversals.insert(traversals.end(), next.traversals.begin(), next.traversals.end());
        length += next.used.length;
        is_on_roads &= !matching.points[leg].is_off_road && !matching.points[leg + 1].is_off_road;
        if (length < kShortestPiece) continue;
        const std::size_t from = matching.points[first].fix;
        const std::size_t to = matching.points[leg + 1].fix;
        const double seconds = part.seconds[to] - part.seconds[from];
        // The two ends hold the time of getting in and out.
        if (is_on_roads && first > 0 && leg + 1 < matching.route.legs.size() &&
            length.units() < kTopMetresPerSecond * seconds &&
            length.units() < kMostDetour * metres_between(part.places[from], part.places[to]) + 50)
            pieces.push_back({traversals, seconds, hour_at(traversals.front(), part.seconds[from])});
        first = leg + 1;
        traversals.clear();
        length = {};
        is_on_roads = true;
    }
}

}  // namespace

std::optional<std::vector<LoggedTrace>> moving_parts(const LoggedTrace& trace, TravelMode mode) {
    std::vector<Fix> fixes = fixes_along(trace);
    drop_spikes(fixes);
    if (4 * fixes.size() < 3 * trace.places.size()) return std::nullopt;
    // A receiver that stands, often indoors, strays further than one that moves.
    for (Fix& fix : fixes) fix.accuracy = mode == TravelMode::driving ? 25 : 15;
    const std::vector<Standstill> stops = standstills_of(fixes, kShortestStop);
    std::vector<LoggedTrace> parts;
    double start = 0;
    auto stop = stops.begin();
    for (std::size_t i = 0; i < fixes.size(); ++i) {
        const bool has_stopped = stop != stops.end() && i > stop->first;
        if (has_stopped) i = stop++->last;
        if (i == 0 || has_stopped || *fixes[i].time - *fixes[i - 1].time > kLongestGap) {
            start = *fixes[i].time;
            LoggedTrace& part = parts.emplace_back(LoggedTrace{.start = trace.start, .origin = trace.origin});
            if (part.start) part.start->since_1970 += std::chrono::milliseconds{std::llround(1000 * start)};
        }
        parts.back().places.push_back(fixes[i].place());
        parts.back().seconds.push_back(*fixes[i].time - start);
    }
    std::erase_if(parts, [](const LoggedTrace& part) { return part.places.size() < 2; });
    return parts;
}

std::optional<LoggedTrip> trip_along(const LoggedTrace& part) {
    constexpr double kMostDetour = 2;
    double length = 0;
    for (std::size_t i = 1; i < part.places.size(); ++i) {
        const double step = metres_between(part.places[i - 1], part.places[i]);
        if (step > kTopMetresPerSecond * (part.seconds[i] - part.seconds[i - 1]) + 50) return std::nullopt;
        length += step;
    }
    const LoggedTrip trip{{part.places.front(), part.places.back()}, part.start, part.seconds.back(), part.origin};
    if (length > kMostDetour * metres_between(trip.ends[0], trip.ends[1]) || !fault_of(trip).empty())
        return std::nullopt;
    return trip;
}

std::vector<Drive> pieces_along(const Method& method, Router& router, const LoggedTrace& part) try {
    std::vector<Fix> fixes = fixes_along(part);
    const double accuracy = estimate_accuracy(router.snapper(), method.costing, fixes);
    for (Fix& fix : fixes) set_accuracy(fix, accuracy);
    const HourFinder hour_at{method.costing.roads(), part.start};
    std::vector<Drive> pieces;
    for (const Matching& matching : match_trace(method, router, fixes, {})) add_pieces(matching, part, hour_at, pieces);
    return pieces;
} catch (const Refusal&) {
    return {};
}

std::string_view fault_of(const LoggedTrip& trip) {
    constexpr double kShortestMetres = 300;
    constexpr double kLeastMetresPerSecond = 0.3;
    const double metres = metres_between(trip.ends[0], trip.ends[1]);
    if (metres < kShortestMetres) return "trip that ends where it starts";
    if (metres > kTopMetresPerSecond * trip.seconds) return "trip that is too quick to be true";
    return metres < kLeastMetresPerSecond * trip.seconds ? "trip that is mostly a stop" : "";
}

std::optional<Drive> drive_between(const Method& method, Router& router, const LoggedTrip& trip) try {
    const std::array ends{Waypoint{trip.ends[0], kFurthestEnd},
                          Waypoint{.location = trip.ends[1], .radius = kFurthestEnd, .number = 1}};
    const Route route = router.route(method, ends, true);
    const std::span<const Traversal> on_roads = route.legs.front().on_roads();
    if (on_roads.empty() || route.used().length == Length{}) return std::nullopt;
    return Drive{{on_roads.begin(), on_roads.end()},
                 trip.seconds,
                 HourFinder{method.costing.roads(), trip.departure}(on_roads.front(), trip.seconds / 2)};
} catch (const Refusal&) {
    return std::nullopt;
}

}  // namespace chemin

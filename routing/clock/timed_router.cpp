#include "routing/clock/timed_router.hpp"

#include "routing/table/cell.hpp"

namespace chemin {

std::array<CandidatePair, 3> fallback_order(const SnapCandidates& from, const SnapCandidates& to) {
    const auto move = [](const SnapCandidates& choice) { return choice[1].metres_away - choice[0].metres_away; };
    std::array<CandidatePair, 3> order{{{0, 1}, {1, 0}, {1, 1}}};
    if (move(from) < move(to)) std::swap(order[0], order[1]);
    return order;
}

std::optional<Route> TimedRouter::route(std::span<const SnapCandidates> candidates) {
    std::vector<Snap> snaps;
    for (const SnapCandidates& choice : candidates) snaps.push_back(choice[0]);
    std::optional<Route> found = join(snaps);
    while (!found) {
        const std::size_t leg = failed_leg_;
        const auto gets_past = [&](CandidatePair pair) {
            std::vector<Snap> moved = snaps;
            for (const std::size_t end : {0U, 1U}) {
                if (pair[end] == 0) continue;
                if (moved[leg + end].is_at(candidates[leg + end][1])) return false;
                moved[leg + end] = candidates[leg + end][1];
            }
            found = join(moved);
            if (!found && failed_leg_ == leg) return false;
            snaps = std::move(moved);
            return true;
        };
        if (std::ranges::none_of(fallback_order(candidates[leg], candidates[leg + 1]), gets_past)) return std::nullopt;
    }
    return found;
}

std::optional<Route> TimedRouter::join(std::span<const Snap> snaps) {
    const Costing& costing = method_.costing;
    if (costing.clock()->direction() == Direction::forward) return leave_at(snaps, costing.anchor(snaps.front().edge));
    // Arriving early costs nothing that a search could weigh, unless its cost is the time.
    if (costing.roads().schedules && cost_is_duration(costing)) {
        if (std::optional<Route> found = arrive_in_time(snaps, true)) return found;
    }
    return arrive_in_time(snaps, false);
}

std::optional<Route> TimedRouter::leave_at(std::span<const Snap> snaps, Instant departure) {
    std::optional<Route> found = router_.join(method_, snaps, continue_straight_, departure);
    if (!found) failed_leg_ = router_.unreached(snaps) - 1;
    return found;
}

// The route forward may differ from the one backward, and then be late. Each further try leaves earlier by more.
std::optional<Route> TimedRouter::arrive_in_time(std::span<const Snap> snaps, bool may_arrive_early) {
    std::optional<Instant> departure = latest_departure(snaps, may_arrive_early);
    for (int tries = 0; departure && tries < (may_arrive_early ? 2 : 10); ++tries) {
        departure = whole_second(*departure);
        std::optional<Route> found = leave_at(snaps, *departure);
        const Duration late =
            found ? *departure + found->used().duration - method_.costing.anchor(snaps.back().edge) : kMinute;
        if (late <= Duration{}) return found;
        departure = *departure - Duration{late.count << std::max(tries - 1, 0)};
    }
    return std::nullopt;
}

std::optional<Instant> TimedRouter::latest_departure(std::span<const Snap> snaps, bool may_arrive_early) {
    const Costing& costing = method_.costing;
    const Stepper stepper{costing, Direction::backward,
                          may_arrive_early ? Stepper::Gates::pass_earlier : Stepper::Gates::obey};
    Instant time = costing.anchor(snaps.back().edge);
    for (std::size_t leg = snaps.size() - 1; leg-- > 0;) {
        if (snaps[leg].is_at(snaps[leg + 1])) continue;
        Moment best = router_
                          .search_in_time(method_, stepper, at_time(arrivals(costing.roads(), snaps[leg + 1]), time),
                                          departures(costing.roads(), snaps[leg]))
                          .moment;
        if (const std::optional<SquareWalk> walk = walk_between(costing.roads(), snaps[leg], snaps[leg + 1]))
            best = std::ranges::min(stepper.walk(&*walk, Moment{0, time}), best, {}, &Moment::cost);
        failed_leg_ = leg;
        if (!best.is_reached()) return std::nullopt;
        time = best.time;
    }
    return time;
}

}  // namespace chemin

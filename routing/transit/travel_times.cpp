#include "routing/transit/travel_times.hpp"

#include "routing/isochrone/reach.hpp"

namespace chemin::transit {
namespace {

/// Counts for each part of each road in how many sets of intervals it lies.
class Coverage {
public:
    explicit Coverage(const Roads& roads) : roads_{roads}, whole_(roads.edges.size()) {}

    void add(std::vector<EdgeInterval> set) {
        for (EdgeInterval& part : set) {
            const Length length = roads_.length(part.directed);
            if (!part.directed.forward()) part = {part.directed.reversed(), length - part.to, length - part.from};
        }
        std::ranges::sort(set, {}, [](const EdgeInterval& part) { return std::pair{part.directed, part.from}; });
        for (auto next = set.begin(); next != set.end();) {
            EdgeInterval joined = *next;
            for (; next != set.end() && next->directed == joined.directed && next->from <= joined.to; ++next)
                joined.to = std::max(joined.to, next->to);
            const EdgeId edge = joined.directed.edge();
            if (joined.to - joined.from == roads_.length(joined.directed)) {
                ++whole_[edge];
            } else {
                ends_.insert(ends_.end(), {{edge, joined.from, 1}, {edge, joined.to, -1}});
            }
        }
    }

    std::vector<EdgeInterval> at_least(int count) && {
        std::vector<EdgeInterval> found;
        for (const EdgeId edge : whole_.ids()) {
            const DirectedEdge directed{edge, Direction::forward};
            if (whole_[edge] >= count) found.push_back({directed, {}, roads_.length(directed)});
        }
        std::ranges::sort(ends_);
        int partly = 0;
        for (std::size_t i = 0; i < ends_.size(); ++i) {
            const auto [edge, at, change] = ends_[i];
            partly += change;
            if (whole_[edge] < count && whole_[edge] + partly >= count)
                found.push_back({{edge, Direction::forward}, at, ends_[i + 1].at});
        }
        return found;
    }

private:
    struct End {
        EdgeId edge;
        Length at;
        int change;

        auto operator<=>(const End&) const = default;
    };

    const Roads& roads_;
    IdVector<EdgeId, int> whole_;
    std::vector<End> ends_;
};

}  // namespace

std::vector<Seconds> departures_within(Seconds start, Seconds window) {
    std::vector departures{start};
    for (Seconds later{60}; later < window; later += Seconds{60}) departures.push_back(start + later);
    std::ranges::reverse(departures);
    return departures;
}

Destinations::Destinations(std::vector<std::optional<Doorstep>> doorsteps, const ChangeRules& rules)
    : doorsteps_{std::move(doorsteps)}, index_{rules.streets, doorsteps_, Direction::forward, rules.max_walk} {
    std::vector<std::vector<Walk>> last_walks;
    for (const std::optional<Doorstep>& doorstep : doorsteps_)
        last_walks.push_back(doorstep
                                 ? rules.links.stops_near(rules.streets, *doorstep, Direction::backward, rules.max_walk)
                                 : std::vector<Walk>{});
    from_stop_ = Lists<SnapIndex::Found, StopId>::group(rules.timetable.stops.size(), [&](auto emit) {
        for (std::uint32_t place = 0; place < last_walks.size(); ++place) {
            for (const Walk& walk : last_walks[place]) emit(walk.stop, SnapIndex::Found{place, walk.time});
        }
    });
}

std::vector<Seconds> Destinations::travel_times(Raptor& raptor, const ChangeRules& rules,
                                                std::span<const Seconds> departures, std::span<const Walk> first_stops,
                                                const std::optional<Doorstep>& on_foot) const {
    const std::size_t count = doorsteps_.size();
    std::vector<Seconds> arrivals(count, kNever);
    std::vector<Seconds> taken(count * departures.size());  // Place after place.
    raptor.reset();
    for (std::size_t i = 0; i < departures.size(); ++i) {
        raptor.search(departures[i], first_stops, departures[i] + kLongestJourney + Seconds{1});
        WorkLimit::spend(raptor.improved().size() + count / 16);
        for (const StopId stop : raptor.improved()) {
            const Seconds time = raptor.alighting(stop);
            for (const auto& [place, walk] : from_stop_[stop]) arrivals[place] = std::min(arrivals[place], time + walk);
        }
        for (std::size_t place = 0; place < count; ++place)
            taken[place * departures.size() + i] = arrivals[place] - departures[i];
    }
    std::vector<Seconds> medians;
    for (std::size_t place = 0; place < count; ++place) {
        const std::span<Seconds> own = std::span{taken}.subspan(place * departures.size(), departures.size());
        const auto middle = own.begin() + (std::ssize(own) - 1) / 2;
        std::ranges::nth_element(own, middle);
        medians.push_back(*middle <= kLongestJourney ? *middle : kNever);
    }
    if (!on_foot) return medians;
    for (const auto& [place, walk] : index_.near(rules.streets, *on_foot, rules.max_walk))
        medians[place] = std::min(medians[place], walk);
    return medians;
}

TransitReach::TransitReach(const Runs& runs, const ChangeRules& rules, std::span<const Seconds> departures,
                           std::span<const Walk> first_stops, std::vector<Doorstep> on_foot, Seconds horizon)
    : rules_{rules}, direction_{runs.direction()}, on_foot_{std::move(on_foot)} {
    Raptor raptor{runs, rules};
    raptor.reset();
    for (const Seconds departure : departures) {
        raptor.search(departure, first_stops, departure + horizon + Seconds{1});
        std::vector<Walk>& own = alightings_.emplace_back();
        for (const StopId stop : rules.timetable.stops.ids()) {
            const Seconds taken = raptor.alighting(stop) - departure;
            if (taken <= horizon && rules.links.doorstep(stop)) own.push_back({stop, taken});
        }
    }
}

/// A walk ends at `max_walk` or at the limit. So each begins with as much spent as leaves it just that, and one search
/// up to `max_walk` serves all.
std::vector<EdgeInterval> TransitReach::walk_on(PathFinder& finder, std::span<const Walk> alightings,
                                                Seconds limit) const {
    const Costing& costing = rules_.streets.method.costing;
    const auto cost_of = [&](double seconds) { return Cost{std::llrint(seconds * costing.cost_per_unit())}; };
    std::vector<Snap> snaps;
    std::vector<Cost> spent;
    const auto add = [&](const Doorstep& doorstep, Seconds taken) {
        if (taken > limit) return;
        snaps.push_back(doorstep.snap);
        spent.push_back(
            cost_of(std::max(rules_.max_walk - (limit - taken), Seconds{}).count() + doorstep.approach.units()));
    };
    for (const Doorstep& doorstep : on_foot_) add(doorstep, {});
    for (const auto& [stop, taken] : alightings) add(*rules_.links.doorstep(stop), taken);
    const Cost longest = cost_of(rules_.max_walk.count());
    return Reach{finder, costing, snaps, direction_, longest, spent}.within(longest);
}

std::vector<EdgeInterval> TransitReach::within(PathFinder& finder, Seconds limit) const {
    Coverage coverage{rules_.streets.method.costing.roads()};
    for (const std::vector<Walk>& alightings : alightings_) coverage.add(walk_on(finder, alightings, limit));
    return std::move(coverage).at_least(static_cast<int>(alightings_.size() + 1) / 2);
}

}  // namespace chemin::transit

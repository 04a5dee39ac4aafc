#include "routing/transit/transit_reach.hpp"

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

TransitReach::TransitReach(Raptor& raptor, const Runs& runs, const ChangeRules& rules, const Departures& departures,
                           std::span<const Walk> first_stops, std::vector<Doorstep> on_foot)
    : rules_{rules}, direction_{runs.clock().direction}, on_foot_{std::move(on_foot)} {
    raptor.open_range(runs, rules, false);
    IdVector<StopId, Seconds> earliest(rules.changes.timetable().stops.size(), kNever);
    for (const Seconds departure : departures.times) {
        raptor.search(departure, first_stops, departure + departures.longest + Seconds{1});
        raptor.for_each_improvement(
            [&](StopId stop, Seconds time, AlightingId /*id*/) { earliest[stop] = std::min(earliest[stop], time); });
        std::vector<Walk>& own = alightings_.emplace_back();
        for (const StopId stop : earliest.ids()) {
            if (earliest[stop] - departure <= departures.longest) own.push_back({stop, earliest[stop] - departure});
        }
    }
}

/// A walk ends at `max_walk` or at the limit. So each begins with as much spent as leaves it just that, and one search
/// up to `max_walk` serves all.
std::vector<EdgeInterval> TransitReach::walk_from(PathFinder& finder, std::span<const Walk> alightings,
                                                  Seconds limit) const {
    const Costing& costing = rules_.streets.method.costing;
    const Doors& doors = rules_.changes.links().doors();
    const ChangeOptions& options = rules_.changes.options();
    const auto cost_of = [&](double seconds) { return Cost{std::llrint(seconds * costing.cost_per_unit())}; };
    const Cost longest = cost_of(options.max_walk.count() / options.pace);
    std::vector<Snap> snaps;
    std::vector<Cost> spent;
    const auto add = [&](const Doorstep& doorstep, Seconds taken, Seconds inside) {
        const Seconds lacking = std::max(options.max_walk - (limit - taken), Seconds{});
        const Cost cost = cost_of(lacking.count() / options.pace + inside.count() + doorstep.approach.units());
        if (cost > longest) return;
        snaps.push_back(doorstep.snap);
        spent.push_back(cost);
    };
    for (const Doorstep& doorstep : on_foot_) add(doorstep, {}, {});
    for (const Walk& alighting : alightings) {
        for (const Doors::Inside& way : doors.of(alighting.stop, direction_)) {
            if (const std::optional<Doorstep>& doorstep = doors.doorsteps()[way.door])
                add(*doorstep, alighting.time, way.time);
        }
    }
    return Reach{finder, costing, snaps, direction_, longest, spent}.within(longest);
}

std::vector<EdgeInterval> TransitReach::within(PathFinder& finder, Seconds limit, std::size_t rank) const {
    Coverage coverage{rules_.streets.method.costing.roads()};
    for (const std::vector<Walk>& alightings : alightings_) coverage.add(walk_from(finder, alightings, limit));
    return std::move(coverage).at_least(static_cast<int>(rank) + 1);
}

}  // namespace chemin::transit

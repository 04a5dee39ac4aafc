#include "routing/match/matcher.hpp"

#include <algorithm>
#include <cassert>

#include "routing/match/driven_path.hpp"
#include "routing/match/trellis.hpp"
#include "support/refusal.hpp"

namespace chemin {
namespace {

constexpr std::size_t kMaxRoadsPerFix = 12;

/// The longest time between two fixes, in seconds, that does not split the trace: a minute, or five times the median
/// interval if that is more.
double longest_pause(std::span<const Fix> fixes) {
    constexpr double kLeast = 60;
    constexpr double kIntervals = 5;
    std::vector<double> intervals;
    for (std::size_t i = 1; i < fixes.size(); ++i)
        intervals.push_back(fixes[i].time.value_or(0) - fixes[i - 1].time.value_or(0));
    const auto median = intervals.begin() + (std::ssize(intervals) - 1) / 2;
    std::ranges::nth_element(intervals, median);
    return std::max(kLeast, kIntervals * *median);
}

void drop_close_fixes(std::vector<Fix>& fixes) {
    constexpr double kTidyMetres = 15;
    std::size_t kept = 0;
    for (std::size_t i = 1; i < fixes.size(); ++i) {
        if (i + 1 == fixes.size() || metres_between(fixes[kept].place(), fixes[i].place()) >= kTidyMetres)
            fixes[++kept] = fixes[i];
    }
    fixes.resize(kept + 1);
}

/// A fix, and where on the path it is taken to have been made.
struct PlacedFix {
    const Fix* fix;
    Length place;
    std::size_t alternatives;
};

/// Moves the places as little as it takes for none to lie behind the one before: each run that does gets its mean (the
/// "pool adjacent violators" algorithm). The two ends stay.
void make_monotone(std::span<PlacedFix> placed) {
    struct Pool {
        double sum;
        std::size_t count;

        double mean() const { return sum / static_cast<double>(count); }
    };
    std::vector<Pool> pools;
    for (const PlacedFix& one : placed.subspan(1, placed.size() - 2)) {
        Pool pool{one.place.units(), 1};
        for (; !pools.empty() && pools.back().mean() > pool.mean(); pools.pop_back())
            pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
        pools.push_back(pool);
    }
    auto next = placed.begin() + 1;
    for (const Pool& pool : pools) {
        for (std::size_t i = 0; i < pool.count; ++i)
            (next++)->place = std::clamp(Length::nearest(pool.mean()), placed.front().place, placed.back().place);
    }
}

/// How well the route's length fits the trace's.
double fit_of_lengths(const Route& route, std::span<const Trellis::State> states) {
    double traced = 1;
    for (std::size_t i = 1; i < states.size(); ++i)
        traced += metres_between(states[i - 1].snap.input_location, states[i].snap.input_location);
    const double driven = 1 + route.used().length.units();
    return std::min(traced, driven) / std::max(traced, driven);
}

/// A straight line, at the speed of the road that `vertex` is on.
Leg off_road_leg(const Roads& roads, VertexId vertex, Coordinate from, Coordinate to) {
    const DirectedEdge directed = roads.directed_edge_of[vertex];
    Leg leg{{{vertex, directed, {}, {}, {}, {}}}, {}};
    if (from == to) return leg;
    const Length length = Length::at_least(metres_between(from, to));
    const double pace = roads.pace(directed);
    leg.used = {.length = length,
                .duration{std::llround(pace * static_cast<double>(length.count))},
                .fuel = roads.vehicle.fuel_for(length, kPaceAtOneKmPerHour / pace)};
    leg.walks.push_back(
        std::make_shared<const SquareWalk>(SquareWalk{{from, to}, leg.used, directed.edge(), {}, true}));
    leg.traversals.front().walk = leg.walks.front().get();
    return leg;
}

/// Near a junction, a trace that leaves the roads may seem to do so a step into a side street, or to come back there.
void drop_spurs(const Roads& roads, std::span<Trellis::State> states) {
    constexpr Length kLongestSpur{80};
    std::vector<Trellis::State*> spurs;
    for (std::size_t i = 1; i + 1 < states.size(); ++i) {
        const Position position = states[i].position;
        const Length rest = roads.length(roads.directed_edge_of[position.vertex]) - position.at;
        if ((states[i + 1].is_off_road && position.at < kLongestSpur) ||
            (states[i - 1].is_off_road && rest < kLongestSpur))
            spurs.push_back(&states[i]);
    }
    for (Trellis::State* spur : spurs) spur->is_off_road = true;
}

class Matcher {
public:
    Matcher(const Method& method, Router& router) : method_{method}, router_{router} {}

    std::vector<Matching> matchings;

    /// One anchor that no road leads to is skipped as an outlier. At two in a row, the trace has left the roads. If it
    /// has jumped too far even for that, the next matching starts at the first of them.
    void match(std::span<const Fix> fixes) {
        anchors_ = anchors_of(fixes);
        std::optional<std::size_t> outlier;
        std::optional<std::size_t> leaving;
        for (std::size_t i = 0; i < anchors_.size(); ++i) {
            const Fix& fix = anchors_[i].mean;
            const std::vector<Snap> snaps =
                router_.snapper().nearby(method_.costing, fix.waypoint, kMaxRoadsPerFix, Snapper::OnePer::edge);
            if (snaps.empty() && trellis_.empty()) continue;
            const bool may_leave_roads = i == leaving || trellis_.is_off_road();
            if (trellis_.extend(i, fix, snaps, may_leave_roads)) {
                outlier.reset();
            } else if (i == leaving && !snaps.empty()) {
                finish();
                --i;
            } else if (outlier) {
                leaving = std::exchange(outlier, std::nullopt);
                i = *leaving - 1;
            } else if (i != leaving) {
                outlier = i;
            }
        }
        finish();
    }

private:
    using States = std::span<const Trellis::State>;

    void finish() {
        std::vector<Trellis::State> states = trellis_.take_best();
        while (!states.empty() && states.back().is_far_from_roads) states.pop_back();
        if (method_.costing.roads().vehicle.mode == TravelMode::driving) drop_drifts(states);
        if (states.size() < 2) return;
        drop_spurs(method_.costing.roads(), states);
        Matching& matching = matchings.emplace_back();
        for (States rest = states; !rest.empty();) {
            const auto end = std::ranges::find_if(rest, &Trellis::State::is_off_road);
            const States run{rest.begin(), std::max(end, rest.begin() + 1)};
            run.front().is_off_road ? add_off_road(run.front(), matching) : add_on_roads(run, matching);
            rest = rest.subspan(run.size());
        }
        matching.confidence *= fit_of_lengths(matching.route, states) / static_cast<double>(matching.points.size());
    }

    /// In a tunnel, fixes drift far from any road. They are left out if a legal way is about as long as theirs.
    void drop_drifts(std::vector<Trellis::State>& states) {
        constexpr double kTolerance = 1.3;
        const auto is_on_road = std::not_fn(&Trellis::State::is_off_road);
        for (auto before = std::ranges::find_if(states, is_on_road); before != states.end();) {
            auto after = std::find_if(before + 1, states.end(), is_on_road);
            if (after != states.end() && std::any_of(before, after, std::mem_fn(&Trellis::State::is_far_from_roads))) {
                double traced = 0;
                for (auto state = before; state != after; ++state)
                    traced += metres_between(state[0].snap.location, state[1].snap.location);
                const std::optional<Leg> legal = router_.drive(method_, before->position, after->position);
                if (legal && std::abs(std::log((legal->used.length.units() + 1) / traced)) < std::log(kTolerance)) {
                    after->departure = before->position;
                    after = states.erase(before + 1, after);
                }
            }
            before = after;
        }
    }

    void add_off_road(const Trellis::State& state, Matching& matching) {
        off_road_vertex_ = state.position.vertex;
        for (const Fix& fix : anchors_[state.fix].fixes) {
            Snap snap = state.snap;
            snap.input_location = fix.place();
            snap.metres_away = metres_between(snap.location, fix.place());
            join_straight(snap.location, matching.route);
            matching.points.push_back({fix.waypoint.number, 0, true});
            matching.route.snaps.push_back(std::move(snap));
        }
    }

    void join_straight(Coordinate place, Route& route) const {
        if (!route.snaps.empty())
            route.legs.push_back(
                off_road_leg(method_.costing.roads(), off_road_vertex_, route.snaps.back().location, place));
    }

    /// Also counts in `confidence` the fixes within three deviations of their road.
    void add_on_roads(States states, Matching& matching) {
        DrivenPath path{method_.costing.roads()};
        std::vector<Length> places{Length{}};
        if (states.size() == 1) {
            const Position only = states.front().position;
            path.append(
                {{{only.vertex, method_.costing.roads().directed_edge_of[only.vertex], only.at, only.at, {}, {}}}, {}});
        }
        for (const Trellis::State& state : states.subspan(1)) {
            drive_to(state, path);
            places.push_back(path.length());
        }
        std::vector<PlacedFix> placed;
        for (std::size_t i = 0; i < states.size(); ++i) place_fixes(states[i], places, i, path, placed);
        if (placed.size() > 2) make_monotone(placed);

        for (std::size_t i = 0; i < placed.size(); ++i) {
            Snap snap = path.snap_at(placed[i].place, placed[i].fix->place());
            i > 0 ? matching.route.legs.push_back(path.between(placed[i - 1].place, placed[i].place))
                  : join_straight(snap.location, matching.route);
            matching.confidence += snap.metres_away <= 3 * placed[i].fix->accuracy ? 1 : 0;
            matching.points.push_back({placed[i].fix->waypoint.number, placed[i].alternatives});
            matching.route.snaps.push_back(std::move(snap));
        }
    }

    /// Between two anchors the vehicle is taken to have driven as the request's metric would.
    void drive_to(const Trellis::State& state, DrivenPath& path) {
        Position from = state.departure;
        for (const VertexId vertex : state.zone_exits) {
            path.append(router_.drive(method_, from, {vertex, {}}).value());
            from = {method_.costing.roads().after_stop(vertex), {}};
        }
        path.append(router_.drive(method_, from, state.position).value());
    }

    /// Each fix of an anchor lies between the anchors before and after it.
    void place_fixes(const Trellis::State& state, std::span<const Length> places, std::size_t index,
                     const DrivenPath& path, std::vector<PlacedFix>& placed) const {
        const Anchor& anchor = anchors_[state.fix];
        for (const Fix& fix : anchor.fixes) {
            const Length reach = Length::nearest(2 * metres_between(fix.place(), anchor.mean.place()));
            const Length from = std::max(places[index] - reach, places[std::max<std::size_t>(index, 1) - 1]);
            const Length to = std::min(places[index] + reach, places[std::min(index + 1, places.size() - 1)]);
            placed.push_back({&fix, from == to ? from : path.nearest(fix.place(), from, to), state.alternatives});
        }
        if (index == 0) placed.front().place = places.front();
        if (index + 1 == places.size()) placed.back().place = places.back();
    }

    const Method& method_;
    Router& router_;
    Trellis trellis_{router_.finder(), method_};
    std::vector<Anchor> anchors_;
    VertexId off_road_vertex_;  ///< Names the part off the roads that was added last.
};

}  // namespace

std::vector<Matching> match_trace(const Method& method, Router& router, std::span<const Fix> fixes,
                                  MatchSettings settings) {
    assert(fixes.size() >= 2);
    const double pause = longest_pause(fixes);
    const auto is_gap = [&](const Fix& fix, const Fix& next) {
        return settings.splits_at_gaps && fix.time && *next.time - *fix.time > pause;
    };
    Matcher matcher{method, router};
    for (auto first = fixes.begin(); first != fixes.end();) {
        const auto last = std::min(std::adjacent_find(first, fixes.end(), is_gap), fixes.end() - 1);
        std::vector<Fix> part(std::exchange(first, last + 1), last + 1);
        drop_spikes(part);
        if (settings.skips_close_fixes) drop_close_fixes(part);
        matcher.match(part);
    }
    if (matcher.matchings.empty())
        throw Refusal{Code::no_match, "Could not match the trace: no two of its points lie on connected roads"};
    return std::move(matcher.matchings);
}

}  // namespace chemin

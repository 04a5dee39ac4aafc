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

/// The share of fixes within three deviations of their road, times how well the route's length fits the trace's.
double confidence_in(const Route& route, std::span<const PlacedFix> placed, std::span<const Trellis::State> states) {
    double traced = 1;
    double close = 0;
    for (std::size_t i = 1; i < states.size(); ++i)
        traced += metres_between(states[i - 1].snap.input_location, states[i].snap.input_location);
    for (std::size_t i = 0; i < placed.size(); ++i)
        close += route.snaps[i].metres_away <= 3 * placed[i].fix->accuracy ? 1 : 0;
    const double driven = 1 + route.used().length.units();
    return close / static_cast<double>(placed.size()) * std::min(traced, driven) / std::max(traced, driven);
}

class Matcher {
public:
    Matcher(const Method& method, Router& router) : method_{method}, router_{router} {}

    std::vector<Matching> matchings;

    /// One unreachable anchor is skipped as an outlier. Two in a row end the matching, and the next one starts at the
    /// first of them.
    void match(std::span<const Fix> fixes) {
        anchors_ = anchors_of(fixes);
        std::optional<std::size_t> outlier;
        for (std::size_t i = 0; i < anchors_.size(); ++i) {
            const Fix& fix = anchors_[i].mean;
            const std::vector<Snap> snaps =
                router_.snapper().nearby(method_.costing, fix.waypoint, kMaxRoadsPerFix, Snapper::OnePer::edge);
            if (snaps.empty()) continue;
            if (trellis_.extend(i, fix, snaps)) {
                outlier.reset();
            } else if (outlier) {
                finish();
                i = *std::exchange(outlier, std::nullopt) - 1;
            } else {
                outlier = i;
            }
        }
        finish();
    }

private:
    void finish() {
        const std::vector<Trellis::State> states = trellis_.take_best();
        if (states.size() < 2) return;
        DrivenPath path{method_.costing.roads()};
        std::vector<Length> places{Length{}};
        for (const Trellis::State& state : std::span{states}.subspan(1)) {
            drive_to(state, path);
            places.push_back(path.length());
        }
        std::vector<PlacedFix> placed;
        for (std::size_t i = 0; i < states.size(); ++i) place_fixes(states[i], places, i, path, placed);
        make_monotone(placed);

        Matching& matching = matchings.emplace_back();
        for (std::size_t i = 0; i < placed.size(); ++i) {
            matching.points.push_back({placed[i].fix->waypoint.number, placed[i].alternatives});
            matching.route.snaps.push_back(path.snap_at(placed[i].place, placed[i].fix->place()));
            if (i > 0) matching.route.legs.push_back(path.between(placed[i - 1].place, placed[i].place));
        }
        matching.confidence = confidence_in(matching.route, placed, states);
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

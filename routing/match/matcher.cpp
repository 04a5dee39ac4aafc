#include "routing/match/matcher.hpp"

#include <algorithm>
#include <cassert>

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

/// The share of fixes within three deviations of their road, times how well the route's length fits the trace's.
double confidence_in(const Matching& matching, std::span<const Fix> fixes) {
    double traced = 1;
    double close = 0;
    for (std::size_t i = 0; i < matching.states.size(); ++i) {
        const Trellis::State& state = matching.states[i];
        if (i > 0) traced += metres_between(matching.states[i - 1].snap.input_location, state.snap.input_location);
        if (state.snap.metres_away <= 3 * fixes[state.fix].accuracy) ++close;
    }
    const double driven = 1 + matching.route.used().length.units();
    return close / static_cast<double>(matching.states.size()) * std::min(traced, driven) / std::max(traced, driven);
}

/// Between two fixes the vehicle is taken to have driven as the request's metric would.
Route drive_through(const Method& method, Router& router, std::span<const Trellis::State> states) {
    Route route{{states.front().snap}, {}};
    for (const Trellis::State& state : states.subspan(1)) {
        route.snaps.push_back(state.snap);
        route.legs.push_back(router.drive(method, state.departure, state.position).value());
    }
    return route;
}

}  // namespace

double search_radius(double accuracy) { return std::clamp(4 * accuracy, 50.0, 200.0); }

std::vector<Matching> match_trace(const Method& method, Router& router, std::span<const Fix> fixes,
                                  MatchSettings settings) {
    assert(fixes.size() >= 2);
    constexpr double kTidyMetres = 15;
    std::vector<Matching> matchings;
    Trellis trellis{router.finder().tree(), method.costing};
    const auto finish = [&] {
        Matching matching{trellis.take_best(), {}};
        if (matching.states.size() < 2) return;
        matching.route = drive_through(method, router, matching.states);
        matching.confidence = confidence_in(matching, fixes);
        matchings.push_back(std::move(matching));
    };

    const double pause = longest_pause(fixes);
    const Fix* last = nullptr;
    std::optional<std::size_t> outlier;
    for (std::size_t i = 0; i < fixes.size(); ++i) {
        const Fix& fix = fixes[i];
        if (settings.splits_at_gaps && i > 0 && fix.time && *fix.time - *fixes[i - 1].time > pause) {
            finish();
            last = nullptr;
            outlier.reset();
        }
        const bool is_inner = last != nullptr && i + 1 < fixes.size();
        if (settings.skips_close_fixes && is_inner &&
            metres_between(last->waypoint.location, fix.waypoint.location) < kTidyMetres)
            continue;
        const std::vector<Snap> snaps =
            router.snapper().nearby(method.costing, fix.waypoint, kMaxRoadsPerFix, Snapper::OnePer::edge);
        if (snaps.empty()) continue;

        // One unreachable fix is skipped as an outlier. Two in a row end the matching, and the next one starts at the
        // first of them.
        if (trellis.extend(i, fix, snaps)) {
            last = &fix;
            outlier.reset();
        } else if (outlier) {
            finish();
            last = nullptr;
            i = *std::exchange(outlier, std::nullopt) - 1;
        } else {
            outlier = i;
        }
    }
    finish();
    if (matchings.empty())
        throw Refusal{Code::no_match, "Could not match the trace: no two of its points lie on connected roads"};
    return matchings;
}

}  // namespace chemin

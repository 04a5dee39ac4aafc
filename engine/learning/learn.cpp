#include "engine/learning/learn.hpp"

#include <fmt/core.h>

#include "engine/bulk_work.hpp"
#include "engine/engine.hpp"
#include "engine/learning/priors.hpp"
#include "engine/learning/summary.hpp"
#include "engine/query.hpp"
#include "import/speeds/learnt_network.hpp"
#include "import/speeds/usual_speeds.hpp"
#include "preprocess/preprocess.hpp"
#include "support/digest.hpp"

namespace chemin {
namespace {

/// With a hierarchy for `fastest`, under the network's durations as they are now.
Snapshot snapshot_for_fastest(Network network) {
    network.metrics.clear();
    prepare(network, std::array{Metric::fastest}, Progress::unseen());
    add_indexes(network, {.dissection = false}, Progress::unseen());
    return Snapshot::of({{std::move(network)}});
}

/// Calls `take(i, find(method, router, i))` in order, for each `i` below `count`. `find` runs on all cores.
void find_in_order(const Engine& engine, std::size_t count, auto find, auto take) {
    constexpr std::size_t kAtOnce = 512;
    const Transaction map{engine};
    const Request request;
    Query query{map, Service::batch, {}, request};
    const Method method = query.method();
    for (std::size_t start = 0; start < count; start += kAtOnce) {
        std::vector<decltype(find(method, query.router(), 0))> found(std::min(kAtOnce, count - start));
        for_each_block(map.workspaces(), found.size(), 4, Progress::unseen(),
                       [&](WorkspacePool::Lease& lease, std::size_t first, std::size_t last) {
                           for (std::size_t i = first; i < last; ++i)
                               found[i] = find(method, lease.router(), start + i);
                       });
        for (std::size_t i = 0; i < found.size(); ++i) take(start + i, found[i]);
    }
}

/// It goes by the place alone, so a trip that is logged twice is not on both sides.
bool is_kept_back(const LoggedTrip& trip) { return digest_of(trip.ends[0], trip.ends[1]) % 10 == 0; }

/// Sums up ratios of predicted to true durations, in memory that does not grow with them.
class AccuracyMeter {
public:
    void add(double ratio) {
        errors_ += std::abs(ratio - 1);
        ++count_;
        ++counts_[std::min(static_cast<std::size_t>(std::lrint(ratio * kSteps)), counts_.size() - 1)];
    }

    api::Learning::Accuracy result() const {
        if (count_ == 0) return {};
        std::size_t step = 0;
        for (std::size_t below = counts_[0]; 2 * below < count_;) below += counts_[++step];
        return {errors_ / static_cast<double>(count_), static_cast<double>(step) / kSteps};
    }

private:
    static constexpr std::size_t kSteps = 1000;

    double errors_ = 0;
    std::size_t count_ = 0;
    std::vector<std::size_t> counts_ = std::vector<std::size_t>(20 * kSteps);
};

class Learner {
public:
    Learner(const Network& network, Progress& progress) : network_{network}, progress_{progress} {}

    LearningResult run(const LogSource& logs) && {
        progress_.begin("logs");
        {
            const bool is_quick = network_.metrics.front().hierarchy.has_value();
            const Engine engine{is_quick ? Snapshot::of({{network_}}) : snapshot_for_fastest(network_)};
            logs(skipped_, [&](const LogPart& part) {
                take_traces(engine, part.traces);
                take_trips(engine, part.trips);
                progress_.reach(part.fraction);
            });
        }
        result_.skipped = std::move(skipped_.all);
        if (elements_.all().empty()) refuse_useless_logs();
        fit();
        judge();
        return std::move(result_);
    }

private:
    [[noreturn]] void refuse_useless_logs() const {
        const auto& skipped = result_.skipped;
        if (skipped.empty()) throw Error{"the logs have too few trips or traces to learn from"};
        const auto& [reason, count, first] = *std::ranges::max_element(skipped, {}, &api::Learning::Skipped::count);
        throw Error{fmt::format("the logs have nothing to learn from. Most often: {} (such as {})", reason, first)};
    }

    void take_traces(const Engine& engine, std::span<const LoggedTrace> traces) {
        struct Found {
            std::vector<Drive> pieces{};
            std::vector<LoggedTrip> trips{};
            std::string_view fault = "trace that hardly moves, or follows no road of the map";
        };
        const auto find = [&](const Method& method, Router& router, std::size_t i) {
            const auto parts = moving_parts(traces[i], network_.roads->vehicle.mode);
            if (!parts)
                return Found{.fault =
                                 "trace that jumps to and fro, as if of several vehicles; name their column track"};
            Found found;
            for (const LoggedTrace& part : *parts) {
                const std::optional<LoggedTrip> trip = trip_along(part);
                if (trip) found.trips.push_back(*trip);
                if (!trip || !is_kept_back(*trip))
                    std::ranges::move(pieces_along(method, router, part), std::back_inserter(found.pieces));
            }
            return found;
        };
        std::vector<LoggedTrip> between_stops;
        find_in_order(engine, traces.size(), find, [&](std::size_t i, const Found& found) {
            for (const Drive& piece : found.pieces) evidence_.pieces.add(piece, elements_);
            std::ranges::copy(found.trips, std::back_inserter(between_stops));
            result_.traces += found.pieces.empty() ? 0 : 1;
            if (found.pieces.empty() && found.trips.empty()) skipped_.add(found.fault, traces[i].origin);
        });
        take_trips(engine, between_stops);
    }

    void take_trips(const Engine& engine, std::span<const LoggedTrip> trips) {
        const auto find = [&](const Method& method, Router& router, std::size_t i) {
            return fault_of(trips[i]).empty() ? drive_between(method, router, trips[i]) : std::nullopt;
        };
        find_in_order(engine, trips.size(), find, [&](std::size_t i, const std::optional<Drive>& drive) {
            const LoggedTrip& trip = trips[i];
            if (!drive)
                return skipped_.add(fault_of(trip).empty() ? "trip without a route on the map" : fault_of(trip),
                                    trip.origin);
            if (is_kept_back(trip)) return kept_back_.add({&trip, 1});
            trips_.add({&trip, 1});
            result_.undated += trip.departure ? 0 : 1;
            evidence_.trips.add(*drive, elements_);
        });
    }

    Snapshot snapshot_with(const LearntSpeeds& speeds) const {
        Network network = network_;
        add_learnt_speeds(network, paces_, speeds);
        return snapshot_for_fastest(std::move(network));
    }

    // A trip's way depends on the speeds, so each fit is followed by new routes.
    void fit() {
        constexpr int kRounds = 3;
        constexpr int kIterations = 35;
        const double hours = std::max(evidence_.pieces.total_seconds(), evidence_.trips.total_seconds()) / 3600;
        const double trust = hours / (hours + kPriors.hours_for_half_trust);
        const LearntPeriods periods = find_periods(evidence_, elements_, paces_, trust);
        SpeedModel model{elements_, paces_, periods};
        progress_.begin("speeds");
        for (int round = 0; round < kRounds; ++round) {
            if (round > 0 && trips_.size() > 0) route_again(Engine{snapshot_with(summarize(model, false))});
            int steps = 0;
            model.fit(evidence_, trust, kIterations, [&] {
                progress_.reach((round + std::min(1.0, static_cast<double>(steps++) / kIterations)) / kRounds);
            });
        }
        // What is judged is what the file holds.
        result_.speeds = LearntSpeeds::parse(summarize(model, true).spell(), {});
        result_.trips = trips_.size();
        result_.periods = periods.count;
        result_.roads = result_.speeds.stretches.size();
        result_.turns = result_.speeds.turns.size();
    }

    void route_again(const Engine& engine) {
        evidence_.trips = {};
        trips_.for_each_block([&](std::span<const LoggedTrip> trips) {
            find_in_order(
                engine, trips.size(),
                [&](const Method& method, Router& router, std::size_t i) {
                    return drive_between(method, router, trips[i]);
                },
                [&](std::size_t, const std::optional<Drive>& drive) {
                    if (drive) evidence_.trips.add(*drive, elements_);
                });
        });
    }

    /// Asks for each trip that was kept back, with its time, as a user would.
    api::Learning::Accuracy judge_by(const Engine& engine, double LearningResult::Sample::*predicted) {
        constexpr std::size_t kMostSamples = 3000;
        AccuracyMeter meter;
        std::size_t count = 0;
        kept_back_.for_each_block([&](std::span<const LoggedTrip> trips) {
            std::vector<Coordinate> ends;
            std::vector<std::string> departures;
            for (const LoggedTrip& trip : trips) {
                ends.insert(ends.end(), trip.ends.begin(), trip.ends.end());
                departures.push_back(trip.departure ? spell(*trip.departure) : "");
            }
            const auto routes = Transaction{engine}.batch(ends, {}, departures, progress_);
            for (std::size_t i = 0; i < trips.size(); ++i) {
                const PairRoute* route = std::get_if<PairRoute>(&routes[i]);
                if (route != nullptr) meter.add(route->totals.duration / trips[i].seconds);
                if (count == kMostSamples) continue;
                if (count == result_.samples.size()) result_.samples.push_back({trips[i].seconds, 0, 0});
                result_.samples[count++].*predicted = route != nullptr ? route->totals.duration : 0;
            }
        });
        return meter.result();
    }

    void judge() {
        result_.kept_back = kept_back_.size();
        if (result_.kept_back == 0) return;
        progress_.begin("check");
        result_.before =
            judge_by(Engine{network_.is_preprocessed(0) ? Snapshot::of({{network_}}) : snapshot_for_fastest(network_)},
                     &LearningResult::Sample::before);
        result_.after = judge_by(Engine{snapshot_with(result_.speeds)}, &LearningResult::Sample::after);
    }

    const Network& network_;
    Progress& progress_;
    HourlyPaces paces_ = hourly_paces_of(*network_.roads);
    Elements elements_{network_};
    Evidence evidence_;
    Spool<LoggedTrip> trips_;
    Spool<LoggedTrip> kept_back_;
    SkipTally skipped_;
    LearningResult result_;
};

}  // namespace

LearningResult learn_speeds(const Transaction& map, const std::string& profile, const LogSource& logs,
                            Progress& progress) {
    const Network& network = map.profile(profile).network().stored;
    if (!network.roads) throw Error{"learning needs a map of roads"};
    LearningResult result = Learner{network, progress}.run(logs);
    map.confirm();
    return result;
}

}  // namespace chemin

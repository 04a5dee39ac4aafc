#include "engine/benchmark/measurement.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>

#include "support/stopwatch.hpp"

namespace chemin {
namespace {

constexpr std::size_t kFewestTrials = 10;
constexpr double kWarmUpSeconds = 0.1;

double thread_microseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
}

double microseconds_to_unpack(PathFinder& finder, const Method& method, Cost cost) {
    const Stopwatch watch;
    if (cost < kInfinity && !method.costing.varies()) finder.path();
    return watch.microseconds();
}

}  // namespace

double Measurement::mean() const { return std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()); }

double Measurement::percentile(double share) const {
    std::vector<double> sorted = times;
    std::ranges::sort(sorted);
    return sorted[static_cast<std::size_t>(std::ceil(share * static_cast<double>(sorted.size()))) - 1];
}

Measurement measure(PathFinder& finder, const Method& method, std::span<const Trial> trials,
                    std::span<const Trial> warm_up, double seconds) {
    for (const Stopwatch watch; const Trial& trial : warm_up) {
        microseconds_to_unpack(finder, method, trial.search(finder, method));
        if (watch.seconds() > kWarmUpSeconds) break;
    }

    // Unpacking shortcuts pushes the next search's data out of the cache, so a hierarchy's paths get their own pass.
    const bool unpacks_apart = static_cast<bool>(method.hierarchy);
    Measurement result{method.algorithm};
    double unpacking = 0;
    for (const Stopwatch total; const Trial& trial : trials) {
        // The wall clock also counts what other programs do meanwhile, and the thread's clock takes longer to read.
        const double busy_before = thread_microseconds();
        const Stopwatch watch;
        const Cost cost = trial.search(finder, method);
        const double passed = watch.microseconds();
        result.times.push_back(std::min(passed, thread_microseconds() - busy_before));
        result.costs.push_back(cost);
        result.mean_settled += static_cast<double>(finder.settled());
        if (!unpacks_apart) unpacking += microseconds_to_unpack(finder, method, cost);
        if (result.costs.size() >= kFewestTrials && total.seconds() > seconds) break;
    }
    for (const Trial& trial : trials.first(unpacks_apart ? result.costs.size() : 0)) {
        unpacking += microseconds_to_unpack(finder, method, trial.search(finder, method));
    }
    const auto count = static_cast<double>(result.costs.size());
    result.mean_settled /= count;
    result.mean_with_path = result.mean() + unpacking / count;
    return result;
}

double speedup(const Measurement& measured, const Measurement& yardstick) {
    constexpr std::size_t kGroups = 9;
    const std::size_t groups = std::min(kGroups, measured.times.size());
    std::vector<double> ratios;
    for (std::size_t group = 0; group < groups; ++group) {
        double own = 0;
        double other = 0;
        for (std::size_t i = group; i < measured.times.size(); i += groups) {
            own += measured.times[i];
            other += yardstick.times[i];
        }
        ratios.push_back(other / own);
    }
    std::ranges::sort(ratios);
    return ratios[groups / 2];
}

std::size_t count_mismatches(const Measurement& measured, const Measurement& yardstick, double inflate) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < measured.costs.size(); ++i) {
        const auto [low, high] = std::minmax(measured.costs[i], yardstick.costs[i]);
        const bool is_near = inflate > 1 && static_cast<double>(high) <= inflate * static_cast<double>(low);
        if (low != high && !is_near) ++count;
    }
    return count;
}

}  // namespace chemin

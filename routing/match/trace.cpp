#include "routing/match/trace.hpp"

#include <algorithm>

namespace chemin {
namespace {

double median_of(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// Fixes in a row, and their mean with each weighed by its accuracy.
class Cluster {
public:
    explicit Cluster(const Fix& fix)
        : fixes_{&fix, 1}, place_{fix.place()}, weight_{1 / (fix.accuracy * fix.accuracy)} {}

    /// `next` must follow at once.
    void join(const Cluster& next) {
        extent_ = std::max(extent_, metres_to(next));
        weight_ += next.weight_;
        place_ = interpolate(place_, next.place_, next.weight_ / weight_);
        fixes_ = {fixes_.data(), fixes_.size() + next.fixes_.size()};
    }

    double noise() const { return 1 / std::sqrt(weight_); }
    double metres_to(const Cluster& other) const { return metres_between(place_, other.place_); }
    std::optional<double> seconds_until(const Cluster& next) const {
        return fixes_.front().time ? std::optional{*next.fixes_.back().time - *fixes_.front().time} : std::nullopt;
    }

    Anchor anchor() const {
        // No mean is better than the map is, and that of a bend lies inside it.
        constexpr double kMapError = 3;
        Fix mean = fixes_[fixes_.size() / 2];
        mean.waypoint.location = place_;
        if (fixes_.size() > 1) mean.accuracy = std::min(mean.accuracy, std::hypot(noise(), kMapError, extent_ / 10));
        return {mean, fixes_};
    }

private:
    std::span<const Fix> fixes_;
    Coordinate place_;
    double weight_;
    double extent_ = 0;
};

/// `belongs(cluster, rest)` decides on the first of the parts that are left, and may look at those after it.
std::vector<Cluster> join_while(std::span<const Cluster> rest, auto belongs) {
    std::vector<Cluster> joined;
    for (; !rest.empty(); rest = rest.subspan(1)) {
        const bool may_join = joined.size() > 1 && rest.size() > 1;
        may_join&& belongs(joined.back(), rest) ? joined.back().join(rest.front()) : joined.push_back(rest.front());
    }
    return joined;
}

double search_radius(double accuracy) { return std::clamp(4 * accuracy, 50.0, 200.0); }

}  // namespace

void set_accuracy(Fix& fix, double accuracy) {
    fix.accuracy = accuracy;
    fix.waypoint.radius = search_radius(accuracy);
    fix.waypoint.snaps_to_any = true;
}

double estimate_accuracy(Snapper& snapper, const Costing& costing, std::span<const Fix> fixes) {
    constexpr std::size_t kFewest = 8;
    constexpr std::size_t kSamples = 200;
    constexpr double kWorst = 50;
    constexpr double kWorstIfSmooth = 12;
    std::vector<double> offsets;
    std::vector<double> steps;
    std::vector<double> jitters;
    for (std::size_t i = 1; i + 1 < fixes.size(); i += 1 + fixes.size() / kSamples) {
        const Plane plane{fixes[i].place()};
        const Vector before = plane.project(fixes[i - 1].place());
        const Vector jitter = before + plane.project(fixes[i + 1].place());
        const std::optional<Snap> snap = snapper.nearest(
            costing, {.location = fixes[i].place(), .radius = search_radius(kWorst), .snaps_to_any = true});
        // Some receivers repeat their last place while they stand.
        if (!snap || dot(before, before) == 0) continue;
        offsets.push_back(snap->metres_away);
        steps.push_back(std::hypot(before.x, before.y));
        jitters.push_back(std::hypot(jitter.x, jitter.y));
    }
    if (offsets.size() < kFewest) return Fix{}.accuracy;

    // The divisors are the medians for a Gaussian error of 1: of its size along one axis, and of the length of a second
    // difference. The nearest road is often not the right one, so the first estimate is low. The second holds only
    // where the fixes are too dense for bends to show in it.
    const double by_offsets = median_of(offsets) / 0.6745;
    const double by_jitter = median_of(jitters) / 2.884;
    const bool is_dense = median_of(steps) < 3 * by_jitter;
    // A smooth trace far from the roads has left them.
    const double most = std::clamp(3 * by_jitter, kWorstIfSmooth, kWorst);
    return std::clamp(is_dense ? std::clamp(by_jitter, by_offsets, 2.5 * by_offsets) : 1.25 * by_offsets,
                      Fix{}.accuracy, most);
}

void drop_spikes(std::vector<Fix>& fixes) {
    constexpr double kTopMetresPerSecond = 50;
    if (fixes.size() < 3 || !fixes.front().time) return;
    const auto is_jump = [](const Fix& from, const Fix& to) {
        return metres_between(from.place(), to.place()) >
               kTopMetresPerSecond * std::max(*to.time - *from.time, 1.0) + 2 * (from.accuracy + to.accuracy);
    };
    std::size_t kept = 0;
    for (std::size_t i = 1; i < fixes.size(); ++i) {
        const bool is_spike = i + 1 < fixes.size() && is_jump(fixes[kept], fixes[i]) &&
                              is_jump(fixes[i], fixes[i + 1]) &&
                              metres_between(fixes[kept].place(), fixes[i + 1].place()) <
                                  metres_between(fixes[kept].place(), fixes[i].place());
        if (!is_spike) fixes[++kept] = fixes[i];
    }
    fixes.resize(kept + 1);
}

std::vector<Anchor> anchors_of(std::span<const Fix> fixes) {
    constexpr double kGoodEnough = 7;
    constexpr double kMostSeconds = 6;
    const std::vector<Cluster> steadied = join_while(
        std::vector<Cluster>(fixes.begin(), fixes.end()), [](const Cluster& cluster, std::span<const Cluster> rest) {
            const Cluster& next = rest.front();
            const std::optional<double> seconds = cluster.seconds_until(next);
            return cluster.noise() > kGoodEnough && seconds.value_or(0) <= kMostSeconds &&
                   cluster.metres_to(next) <= (seconds ? 8 : 3) * next.noise();
        });
    // A standstill goes on past a stray fix or two, if the next comes back to it.
    const std::vector<Cluster> apart = join_while(steadied, [](const Cluster& cluster, std::span<const Cluster> rest) {
        for (const Cluster& next : rest.first(std::min<std::size_t>(rest.size(), 3))) {
            const double deviations = cluster.metres_to(next) / std::min(next.noise(), 2 * kGoodEnough);
            if (deviations <= 2.5 || deviations > 6) return deviations <= 2.5;
        }
        return false;
    });
    std::vector<Anchor> anchors;
    std::ranges::transform(apart, std::back_inserter(anchors), &Cluster::anchor);
    return anchors;
}

std::vector<Standstill> standstills_of(std::span<const Fix> fixes, double least_seconds) {
    constexpr double kLeastRadius = 25;
    constexpr std::size_t kMostStrays = 2;
    constexpr double kLongestStray = 20;
    std::vector<Standstill> found;
    for (std::size_t first = 0; first < fixes.size();) {
        Standstill still{first, first, fixes[first].place()};
        double count = 1;
        for (std::size_t i = first + 1; i < fixes.size() && i <= still.last + 1 + kMostStrays; ++i) {
            const double radii =
                metres_between(still.place, fixes[i].place()) / std::max(kLeastRadius, 3 * fixes[i].accuracy);
            // A fix that is far off and comes much later is no stray.
            if (radii > 3 && fixes[i].time.value() - fixes[still.last].time.value() > kLongestStray) break;
            if (radii > 1) continue;
            still = {first, i, interpolate(still.place, fixes[i].place(), 1 / ++count)};
        }
        const bool is_long = fixes[still.last].time.value() - fixes[first].time.value() >= least_seconds;
        if (is_long) found.push_back(still);
        // Going on from the middle keeps the work linear, however dense the fixes are.
        first = is_long ? still.last + 1 : (first + still.last) / 2 + 1;
    }
    return found;
}

}  // namespace chemin

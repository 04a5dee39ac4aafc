#include "engine/transit/linked_streets.hpp"

#include <fmt/core.h>

#include "engine/transit/transit_cache.hpp"

namespace chemin {
namespace {

/// Requests with like limits share their links. Long walks join nearly all pairs of stops, so only small timetables
/// allow them.
transit::Seconds radius_for(const transit::ChangeOptions& options, std::size_t stop_count) {
    constexpr auto kRadii = std::to_array<std::pair<std::int32_t, std::size_t>>(
        {{1200, SIZE_MAX}, {2400, SIZE_MAX}, {7200, 20'000}, {86'400, 5000}});
    const double wanted = std::min<double>(options.max_walk.count() / options.pace, kRadii.back().first);
    std::int32_t allowed = 0;
    for (const auto& [radius, most_stops] : kRadii) {
        if (stop_count > most_stops) break;
        if (wanted <= (allowed = radius)) return transit::Seconds{radius};
    }
    throw Refusal{Code::too_big, fmt::format("With this many stops, max_walk may be at most {:.0f}",
                                             std::floor(allowed * options.pace))};
}

Costing without_time(const Costing& timed, std::optional<transit::Time> time) {
    if (!timed.varies()) return timed;
    const LiveRoads& roads = timed.roads();
    Costing fixed = time ? at_one_time(timed, *time, true) : timed.during(Period::always(roads));
    // Weights without a period are quicker to work out, and more requests share them.
    const bool needs_period =
        roads.usual_speeds || roads.rows.count > 0 || !fixed.weighting().period->shut_gates.empty();
    return needs_period ? fixed : Costing{timed.network(), timed.weighting()};
}

}  // namespace

LinkedStreets::LinkedStreets(const Transaction& transaction, const Streets& walking, const Costing& timed,
                             std::optional<transit::Time> time, transit::ChangeOptions options)
    : costing_{without_time(timed.without_penalties(), time)}, method_{costing_, Algorithm::bidirectional} {
    const transit::Timetable& timetable = *transaction.snapshot().timetable;
    TransitCache& cache = *transaction.snapshot().transit_cache;
    const LiveProfile& profile = walking.profile();
    const transit::Seconds radius = radius_for(options, timetable.stops.size());
    const auto link = [&] {
        const Costing whole = costing_.weighting().period ? timed.without_penalties() : costing_;
        MethodChoice choice{profile, whole, transaction.weight_cache()};
        const Method chosen = choice.choose(Algorithm::automatic, 1, {SIZE_MAX});
        return std::make_shared<const transit::StopLinks>(
            timetable, walking.doors(), whole.varies() ? method_during(chosen, costing_) : chosen, radius);
    };
    const Weighting& weighting = costing_.weighting();
    const std::shared_ptr<const transit::StopLinks> links = cache.links.get(
        {{profile.name(), {&weighting, 1}}, profile.version(weighting), walking.doors().get(), radius}, link);
    method_.hierarchy = links->hierarchy();
    if (method_.hierarchy) method_.algorithm = Algorithm::cch;
    changes_ = cache.changes.get({links.get(), options}, [&] {
        return std::make_shared<const transit::Changes>(timetable, cache.index_of(timetable).berths, links, options);
    });
}

bool LinkedStreets::stand_for(const Streets& streets) const {
    const Weighting& own = costing_.weighting();
    const Weighting& other = streets.costing().weighting();
    return &streets.costing().network() == &costing_.network() && cost_is_duration(streets.costing()) &&
           own.closes_no_more_than(other) && other.closes_no_more_than(own);
}

}  // namespace chemin

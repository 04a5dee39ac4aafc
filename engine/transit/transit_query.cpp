#include "engine/transit/transit_query.hpp"

#include <fmt/core.h>

#include "engine/transit/transit_cache.hpp"
#include "routing/transit/travel_times.hpp"

namespace chemin {
namespace {

constexpr double kUsualLongestLeg = 1200;
constexpr double kUsualMostTransfers = 15;

transit::Seconds in_whole_seconds(double seconds) {
    return std::min(transit::Seconds{static_cast<std::int32_t>(seconds)}, transit::kLongestJourney);
}

/// Requests with like limits share their links. Long walks join nearly all pairs of stops, so only small timetables
/// allow them.
transit::Seconds radius_for(transit::Seconds limit, std::size_t stop_count, bool is_walking) {
    constexpr auto kRadii = std::to_array<std::pair<std::int32_t, std::size_t>>(
        {{1200, SIZE_MAX}, {2400, SIZE_MAX}, {7200, 20'000}, {86'400, 5000}});
    std::int32_t allowed = 0;
    for (const auto& [radius, most_stops] : kRadii) {
        if (stop_count > most_stops) break;
        if (limit.count() <= (allowed = radius)) return transit::Seconds{radius};
    }
    throw Refusal{Code::too_big, fmt::format("With this many stops, {} may be at most {}",
                                             is_walking ? "max_walk" : "max_access", allowed)};
}

}  // namespace

TransitQuery::Streets::Streets(const Transaction& transaction, const LiveProfile& profile, transit::Seconds longest,
                               Snapper& snapper)
    : costing{Costing{profile.network(), Request{}}.without_penalties()},
      choice{profile, costing, transaction.weight_cache()},
      method{costing.is_plain() && cost_is_duration(costing) ? choice.choose(Algorithm::automatic)
                                                             : Method{costing, Algorithm::bidirectional}},
      limit{longest} {
    const Snapshot& snapshot = transaction.snapshot();
    const transit::Seconds radius = radius_for(limit, snapshot.timetable->stops.size(), profile.is_on_foot());
    links = snapshot.transit_cache->links.get({profile.name(), profile.version(costing.weighting()), radius}, [&] {
        return std::make_shared<const transit::StopLinks>(*snapshot.timetable, method, snapper, radius);
    });
}

TransitQuery::Workspace::Workspace(const TransitQuery& query, Router& own)
    : router{own},
      on_foot{query.walking().method, own.finder()},
      on_first_leg{query.first_leg().method, own.finder()},
      rules{query.timetable(),
            *query.walking().links,
            on_foot,
            query.walking().limit,
            {},
            1 + static_cast<std::size_t>(query.request_.max_transfers.value_or(kUsualMostTransfers))} {
    if (query.request_.transfer_seconds)
        rules.least_change = in_whole_seconds(std::ceil(*query.request_.transfer_seconds));
}

void TransitQuery::expect_none(const Request& request) {
    if (request.max_walk || request.max_access || request.transfer_seconds || request.max_transfers || request.window)
        throw Refusal{Code::invalid_options,
                      "max_walk, max_access, transfer_seconds, max_transfers and window need transit=true"};
}

TransitQuery::TransitQuery(Query& query)
    : snapshot_{query.transaction().snapshot()},
      request_{query.request()},
      costing_{query.costing()},
      clock_{costing_.clock()} {
    if (!snapshot_.timetable) throw Refusal{Code::invalid_service, "This map has no timetable; import it with --gtfs"};
    if (clock_ == nullptr)
        throw Refusal{Code::invalid_options,
                      "Public transport needs depart_at or arrive_by, such as 2026-03-04T08:00 or now"};
    direction_ = clock_->direction();
    const Places places = query.places();
    const ZoneId zone = places.empty() ? ZoneId{0}
                                       : zone_at(query.router().snapper(), costing_,
                                                 direction_ == Direction::forward ? places.front() : places.back());
    time_ = transit::Time{std::chrono::seconds{clock_->anchor(zone).count / Duration::kPerUnit}};
    const LiveProfile& own = query.profile();
    check_options(own);
    check_date(clock_->local(clock_->anchor(zone), zone));

    Snapper& snapper = query.router().snapper();
    const transit::Seconds max_walk = in_whole_seconds(request_.max_walk.value_or(kUsualLongestLeg));
    walking_.emplace(query.transaction(), own.is_on_foot() ? own : snapshot_.on_foot(), max_walk, snapper);
    if (!own.is_on_foot())
        riding_.emplace(query.transaction(), own, in_whole_seconds(request_.max_access.value_or(kUsualLongestLeg)),
                        snapper);
}

void TransitQuery::check_options(const LiveProfile& profile) const {
    Request timeless = request_;
    timeless.depart_at = timeless.arrive_by = "";
    if (request_.metric != Metric::fastest || !Costing{profile.network(), timeless}.is_plain() ||
        algorithm_of(request_) != Algorithm::automatic || request_.fallback_speed || request_.scale_factor) {
        throw Refusal{Code::invalid_options,
                      "Public transport goes by time alone: it takes no metric, exclusions, sizes, factors, algorithm, "
                      "fallback_speed or scale_factor"};
    }
    if (request_.max_access && profile.is_on_foot())
        throw Refusal{Code::invalid_options, "max_access is for a first leg by bicycle or car; on foot, use max_walk"};
}

/// The night after a feed's last day still has its trips.
void TransitQuery::check_date(LocalTime time) const {
    const transit::Time local{std::chrono::minutes{time.minutes_since_1970}};
    const transit::Seconds last_day_lasts =
        std::max<transit::Seconds>(timetable().latest_arrival, std::chrono::days{1} - std::chrono::seconds{1});
    std::string spans;
    for (const transit::Feed& feed : timetable().feeds) {
        if (local >= feed.first_day && local <= transit::Time{feed.last_day} + last_day_lasts) return;
        spans += fmt::format("; {} runs from {} to {}", timetable().text(feed.name), transit::spell(feed.first_day),
                             transit::spell(feed.last_day));
    }
    throw Refusal{Code::invalid_value,
                  fmt::format("No timetable covers {}{}",
                              transit::spell(std::chrono::floor<transit::Date::duration>(local)), spans)};
}

std::shared_ptr<const transit::Runs> TransitQuery::runs_at(transit::Time start, Direction direction) const {
    const transit::Time origin = transit::Runs::origin_for(start, direction);
    return snapshot_.transit_cache->runs.get(
        {origin, direction}, [&] { return std::make_shared<const transit::Runs>(timetable(), origin, direction); });
}

std::vector<transit::Seconds> TransitQuery::departures(const transit::Runs& runs) const {
    return transit::departures_within(runs.elapsed(time_), in_whole_seconds(request_.window.value_or(0)));
}

}  // namespace chemin

#include "engine/transit/transit_query.hpp"

#include <fmt/core.h>

#include "engine/transit/timetable_names.hpp"
#include "engine/transit/transit_cache.hpp"

namespace chemin {
namespace {

constexpr double kUsualLongestLeg = 1200;
constexpr double kUsualMostTransfers = 15;
constexpr double kSecondsToParkCar = 300;
constexpr double kSecondsToParkBicycle = 60;

transit::Seconds in_whole_seconds(double seconds) {
    return transit::Seconds{static_cast<std::int32_t>(std::min<double>(seconds, transit::kLongestJourney.count()))};
}

/// Only what a request says of the streets, whoever uses them.
Request streets_of(const Request& request) {
    return {.exclude = request.exclude,
            .avoid = request.avoid,
            .factors = request.factors,
            .areas = request.areas,
            .depart_at = request.depart_at,
            .arrive_by = request.arrive_by};
}

/// The request's own weights. Where nothing is spent on the way, the cheapest way is any, so the quickest is taken.
Costing own_costing(const Query& query) {
    if (query.request().metric == Metric::fastest || query.profile().is_motorised()) return query.costing();
    Request quickest = query.request();
    quickest.metric = Metric::fastest;
    return {query.profile().network(), quickest};
}

/// The end on whose clock the request's time is read, if the map has several.
std::optional<Coordinate> place_of_time(const Query& query, Direction direction) {
    const bool departs = direction == Direction::forward;
    const std::vector<std::string>& stops = query.request().stops;
    if (!query.places().empty()) return departs ? query.places().front() : query.places().back();
    if (stops.empty() || !query.costing().roads().time_zones) return std::nullopt;
    const transit::Timetable& timetable = *query.transaction().snapshot().timetable;
    return timetable.stops[stops_named(timetable, departs ? stops.front() : stops.back()).front()].location;
}

}  // namespace

TransitQuery::Workspace::Workspace(const TransitQuery& query, WorkspacePool::Lease& own)
    : lease{own},
      streets{query.linked().method(), own.router().finder()},
      rules{query.linked().changes(), streets,
            1 + static_cast<std::size_t>(query.request_.max_transfers.value_or(kUsualMostTransfers))},
      raptor{query.snapshot_.transit_cache->raptors} {}

TransitQuery::TransitQuery(Query& query, Service service)
    : query_{query}, snapshot_{query.transaction().snapshot()}, request_{query.request()} {
    snapshot_.expect_timetable();
    const Clock* clock = query.costing().clock();
    if (clock == nullptr)
        throw Refusal{Code::invalid_options,
                      "Public transport needs depart_at or arrive_by, such as 2026-03-04T08:00 or now"};
    direction_ = clock->direction();
    const std::optional<Coordinate> anchor = place_of_time(query, direction_);
    const ZoneId zone = anchor ? zone_at(query.router().snapper(), query.costing(), *anchor) : ZoneId{0};
    time_ = transit::Time{std::chrono::seconds{clock->anchor(zone).count / Duration::kPerUnit}};
    check_options(service);
    check_date(clock->local(clock->anchor(zone), zone));
    choose_streets(service != Service::journey);
    selection_ = selection_of(timetable(), request_, walking_->profile().is_for_wheelchairs());
    payer_ = payer_of(timetable(), request_);
    realtime_ = snapshot_.realtime.current();
    if (service != Service::journey) {
        take_streets_as_they_are();
        return;
    }
    walking_->fix_time(time_, false);
    if (riding_) riding_->fix_time(time_, false);
    const Streets& plain = between_stops();
    const Costing at_best = plain.costing().closes_roads()
                                ? Costing{plain.profile().network(), Request{.depart_at = "now"}}
                                : plain.costing();
    linked_.emplace(query.transaction(), plain, at_best, std::nullopt, change_options());
}

TransitQuery::~TransitQuery() {
    for (std::optional<Streets>* streets : {&walking_, &unweighted_, &riding_}) {
        if (*streets && !WorkLimit::is_given_up()) (*streets)->finish(query_.workspace().graph_work());
    }
}

void TransitQuery::choose_streets(bool is_bulk) {
    const Transaction& transaction = query_.transaction();
    const LiveProfile& own = query_.profile();
    const bool is_own_walker = own.is_on_foot() && (!request_.wheelchair || own.is_for_wheelchairs());
    const LiveProfile& walker = is_own_walker ? own : snapshot_.on_foot(request_.wheelchair);
    Snapper& snapper = query_.router().snapper();
    const double top_speed = top_speed_on(walker.network().stored.roads.value());
    const Streets::Habits on_foot{in_whole_seconds(request_.max_walk.value_or(kUsualLongestLeg)),
                                  top_speed / request_.walk_speed.value_or(top_speed),
                                  {},
                                  walker.is_for_wheelchairs()};
    walking_.emplace(transaction, walker,
                     is_own_walker ? own_costing(query_) : Costing{walker.network(), streets_of(request_)}, on_foot,
                     is_bulk, snapper);
    if (!cost_is_duration(walking_->costing())) {
        Request plain = streets_of(request_);
        plain.factors = {};
        plain.areas = {};
        unweighted_.emplace(transaction, walker, Costing{walker.network(), plain}.without_penalties(), on_foot, false,
                            snapper);
    }
    ends_ = {&*walking_, &*walking_};
    if (own.is_on_foot()) return;
    const double usual_parking = own.is_motorised()    ? kSecondsToParkCar
                                 : request_.carry_bike ? 0
                                                       : kSecondsToParkBicycle;
    ends_.forward =
        &riding_.emplace(transaction, own, own_costing(query_),
                         Streets::Habits{in_whole_seconds(request_.max_access.value_or(kUsualLongestLeg)), 1,
                                         in_whole_seconds(std::ceil(request_.parking_seconds.value_or(usual_parking))),
                                         on_foot.has_wheelchair},
                         is_bulk, snapper);
    if (request_.carry_bike) ends_.backward = ends_.forward;
}

transit::ChangeOptions TransitQuery::change_options() const {
    const Streets::Habits& habits = walking_->habits();
    transit::ChangeOptions options{.max_walk = habits.limit,
                                   .pace = habits.pace,
                                   .is_slow = habits.pace > 1 || walking_->profile().is_for_wheelchairs()};
    if (request_.transfer_seconds) options.least_change = in_whole_seconds(std::ceil(*request_.transfer_seconds));
    return options;
}

void TransitQuery::take_streets_as_they_are() {
    walking_->fix_time(time_, true);
    if (riding_) riding_->fix_time(time_, true);
    linked_.emplace(query_.transaction(), between_stops(), between_stops().costing(), time_, change_options());
}

void TransitQuery::check_options(Service service) const {
    const auto refuse_if = [](bool is_wrong, const char* complaint) {
        if (is_wrong) throw Refusal{Code::invalid_options, complaint};
    };
    const LiveProfile& profile = query_.profile();
    refuse_if(algorithm_of(request_) != Algorithm::automatic || request_.fallback_speed || request_.scale_factor,
              "Public transport takes no algorithm, fallback_speed or scale_factor");
    refuse_if(request_.metric == Metric::shortest, "By public transport, metric is fastest or cheapest");
    refuse_if(request_.metric == Metric::cheapest && (service != Service::journey || request_.window),
              "By public transport, metric=cheapest is for journeys without a window; a table has annotations=price");
    refuse_if(request_.max_access && profile.is_on_foot(),
              "max_access is for a first leg by bicycle or car; on foot, use max_walk");
    refuse_if(request_.parking_seconds && (profile.is_on_foot() || request_.carry_bike),
              "parking_seconds is for a bicycle or a car that is left at the first stop");
    refuse_if(request_.carry_bike && (profile.is_on_foot() || profile.is_motorised() || request_.wheelchair),
              "carry_bike needs the profile of a bicycle");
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

transit::Seconds TransitQuery::longest_journey() const {
    return in_whole_seconds(request_.max_duration.value_or(transit::kLongestJourney.count()));
}

transit::Seconds TransitQuery::window() const { return in_whole_seconds(request_.window.value_or(0)); }

std::string TransitQuery::spell(transit::Time time, api::Place place, Snapper& snapper) const {
    const Costing& costing = query_.costing();
    return costing.clock()->spell(instant_of(time), zone_at(snapper, costing, Coordinate::of(place)));
}

std::shared_ptr<const transit::Runs> TransitQuery::runs_at(transit::Time start, Direction direction) const {
    TransitCache& cache = *snapshot_.transit_cache;
    const transit::SearchClock clock = transit::SearchClock::for_start(start, direction);
    std::shared_ptr<const transit::Runs> plain = cache.runs.get({clock, {}, 0}, [&] {
        return std::make_shared<const transit::Runs>(timetable(), cache.index_of(timetable()), clock);
    });
    if (realtime_.trips.empty() && selection_ == transit::Selection{}) return plain;
    return cache.runs.get({clock, selection_, realtime_.digest_of_trips}, [&] {
        return std::make_shared<const transit::Runs>(timetable(), cache.index_of(timetable()), clock, selection_,
                                                     realtime_.trips, plain.get());
    });
}

transit::Departures TransitQuery::departures(const transit::Runs& runs, transit::Seconds longest) const {
    return {runs.clock().elapsed(time_), window(), std::min(longest, longest_journey())};
}

std::vector<std::vector<transit::Walk>> TransitQuery::stops_near(Workspace& workspace,
                                                                 std::span<const transit::Doorstep> places,
                                                                 Direction direction) const {
    const Streets& streets = at_end(direction);
    std::vector<std::vector<transit::Walk>> all;
    if (linked_->stand_for(streets)) {
        const transit::Seconds limit = streets.limit_at_own_speed();
        for (const transit::Doorstep& place : places)
            all.push_back(linked_->changes().links().stops_near(workspace.streets, place, direction, limit));
    } else {
        all = streets.find_stops(workspace.lease, places, direction);
    }
    for (std::vector<transit::Walk>& walks : all) {
        for (transit::Walk& walk : walks) walk.time = streets.as_travelled(walk.time);
        std::erase_if(walks, [](const transit::Walk& walk) { return walk.time == transit::kNever; });
    }
    return all;
}

}  // namespace chemin

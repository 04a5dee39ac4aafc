#include "engine/fleet/vehicle_roads.hpp"

#include <fmt/core.h>

#include "routing/clock/timed_router.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

WrittenTime written(Instant time) { return {std::chrono::milliseconds{time.count * 1000 / Duration::kPerUnit}, false}; }

Request as_batch(Request options, const std::optional<FleetDate>& date) {
    options.continue_straight = {};
    if (date) options.depart_at = spell(written(Instant{} + from_seconds(date->midnight)));
    return options;
}

}  // namespace

VehicleRoads::VehicleRoads(const Transaction& map, const Request& options, const std::optional<FleetDate>& date,
                           Places places, std::size_t legs)
    : date_{date},
      continues_straight_{options.continue_straight},
      request_{as_batch(options, date)},
      query_{map, Service::batch, places, request_},
      method_{query_.method_for_pairs(legs, false)} {}

std::optional<Route> VehicleRoads::drive(const Spot& from, const Spot& to, Duration departure) const {
    WorkspacePool::Lease workspace{query_.transaction().workspaces()};
    Router& router = workspace.router();
    const std::array candidates{from.snaps, to.snaps};
    const std::array nearest{from.snaps[0], to.snaps[0]};
    const bool varies = costing().varies();
    std::optional<Route> route = router.join(method_, nearest, false, varies ? instant(departure) : Instant{});
    if (route || (from.snaps[1].is_at(nearest[0]) && to.snaps[1].is_at(nearest[1]))) return route;
    if (varies) {
        const Costing then = costing().at(written(instant(departure)));
        const Method method{.costing = then, .algorithm = method_.algorithm, .periods = method_.periods};
        return TimedRouter{router, method, false}.route(candidates);
    }
    const std::optional<std::vector<Snap>> chosen = router.fallbacks().choose(method_, candidates, false);
    return chosen ? router.join(method_, *chosen, false) : std::nullopt;
}

FleetDate find_fleet_date(const Transaction& map, const std::string& profile, Coordinate place, const std::string& date,
                          std::optional<std::int64_t> timestamp) {
    const Request request{.profile = profile, .depart_at = "now"};
    Query query{map, Service::batch, {}, request};
    const Costing& costing = query.costing();
    const TimeZone zone = zone_named(costing.roads().zone_name(zone_at(query.router().snapper(), costing, place)));
    const auto day_at = [&](std::int64_t seconds) {
        return zone.spell(std::chrono::sys_seconds{std::chrono::seconds{seconds}}).substr(0, 10);
    };
    const bool is_today = is_word(date, "today");
    const std::string day = timestamp && date.empty() ? day_at(*timestamp)
                            : is_today || is_word(date, "tomorrow")
                                ? day_at(whole_seconds(present() - Instant{} + (is_today ? Duration{} : kDay)))
                                : std::string{trim(date)};
    const std::optional<WrittenTime> noon = parse_time_cell(day + "T12:00");
    if (!noon)
        throw Refusal{Code::invalid_value,
                      fmt::format("date must be today, tomorrow or a day such as 2026-03-04, not {}", quote(date))};
    // Twelve hours before noon, as in GTFS: so 08:00 is eight o'clock also on a day on which the clocks change.
    const std::int64_t at_noon = whole_seconds(instant_of(zone.resolve(*noon)) - Instant{});
    return {day_at(at_noon), at_noon - whole_seconds(kDay) / 2, timestamp.has_value()};
}

}  // namespace chemin

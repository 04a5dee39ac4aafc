#include "formats/fleet/stop_file.hpp"

#include <fmt/core.h>

#include "formats/input/place_columns.hpp"
#include "formats/input/place_file.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

/// Demands may have three decimals.
constexpr std::int64_t kPartsOfUnit = 1000;
constexpr double kLargestDemand = 1e10;
constexpr double kLatestSecond = 4e9;

/// Those that follow `lon` and `lat`.
enum StopColumn : std::size_t { kLabel = 2, kDemand, kPickup, kService, kEarliest, kLatest, kPriority };

Schema schema_of_stops(bool takes_addresses) {
    using enum Schema::Type;
    const Schema::Name in_minutes{
        {"servicemin", "servicemins", "serviceminutes", "servicetimemin", "servicetimeminutes", "minutes"}, 60};
    return schema_of_places(
        {
            {.other_names{kLabelKeys}},
            {"demand",
             amount,
             {{"delivery", "amount", "quantity", "load", "parcels", "weight", "weightkg", "demandkg", "kg"}},
             0,
             kLargestDemand},
            {"pickup", amount, {}, 0, kLargestDemand},
            {"", span, {in_minutes, {"service", "servicetime", "services", "serviceseconds"}}, 0, kLatestSecond},
            {"earliest",
             time_of_day,
             {{"from", "open", "opens", "start", "windowstart", "timewindowstart", "twstart"}},
             0,
             kLatestSecond},
            {"latest",
             time_of_day,
             {{"to", "until", "close", "closes", "end", "windowend", "timewindowend", "twend"}},
             0,
             kLatestSecond},
            {"priority", measure, {}, 0, 100},
        },
        takes_addresses);
}

fleet::Task rules_of_stop(const TableReader& table, const TableReader::Row& row, Duration usual_service) {
    const auto amount = [&](StopColumn column, double usual) {
        return fleet::Amount{std::llround(table.number(row, column).value_or(usual) * kPartsOfUnit)};
    };
    const auto time = [&](StopColumn column, Duration usual) {
        const std::optional<double> seconds = table.number(row, column);
        return seconds ? Duration::nearest(std::round(*seconds)) : usual;
    };
    fleet::Task rules;
    rules.delivery = amount(kDemand, table.index_of(kDemand) || table.index_of(kPickup) ? 0 : 1);
    rules.pickup = amount(kPickup, 0);
    rules.service = time(kService, usual_service);
    rules.priority = static_cast<int>(table.number(row, kPriority).value_or(0));
    fleet::Window& window = rules.windows.list.front();
    window = {time(kEarliest, window.open), time(kLatest, window.close)};
    if (window.close < window.open)
        throw Error{"the time window ends before it starts; write a time after midnight as 25:00"};
    return rules;
}

}  // namespace

StopFile parse_stops(std::string_view text, std::string_view source, const SimpleFleet& vans, const Transaction* map) {
    TableReader stops{text, source, schema_of_stops(map != nullptr)};
    const PlaceColumns place{stops};
    StopFile file{{.parts_of_unit = kPartsOfUnit}, place.without_address(stops.unread_columns())};
    FleetRequest& request = file.request;
    stops.for_each_row([&](TableReader::Row& row) {
        if (request.tasks.size() == FleetRequest::kMostTasks)
            throw Error{fmt::format("more than the limit of {} stops", FleetRequest::kMostTasks)};
        const FleetLocation location{place.read(row, map), {}, fmt::format("{}, line {}", source, row.line)};
        request.tasks.push_back({{request.tasks.size() + 1, std::string{stops.text(row, kLabel)}},
                                 rules_of_stop(stops, row, vans.service),
                                 location});
    });
    const fleet::TableId table = request.travels.add({vans.travel});
    const double capacity = std::min(vans.capacity.value_or(1e15), kLargestDemand * FleetRequest::kMostTasks);
    const fleet::Vehicle rules{.table = table,
                               .capacity{std::llround(capacity * kPartsOfUnit)},
                               .shift = vans.shift,
                               .rates = usual_rates(request.travels[table])};
    const FleetLocation depot{vans.depot, {}, "The depot"};
    for (std::size_t number = 1; number <= vans.vehicles; ++number)
        request.vehicles.push_back({{number}, rules, "The vehicle", depot, depot});
    return file;
}

fleet::Window parse_shift(std::string_view text) {
    const auto [first, second] = cut(text, '-');
    const std::optional<double> open = parse_time_of_day(first);
    const std::optional<double> close = parse_time_of_day(second);
    if (!open || !close || *close < *open || *close > kLatestSecond)
        throw Error{fmt::format("a shift is written as 08:00-17:00, or 22:00-30:00 for a night, not {}", quote(text))};
    return {Duration::nearest(std::round(*open)), Duration::nearest(std::round(*close))};
}

}  // namespace chemin

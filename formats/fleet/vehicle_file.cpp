#include "formats/fleet/vehicle_file.hpp"

#include <fmt/core.h>

#include "engine/options/options.hpp"
#include "engine/transaction.hpp"
#include "formats/input/coordinates.hpp"
#include "formats/input/option_reader.hpp"
#include "formats/input/place_columns.hpp"
#include "support/folding.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

using fleet_sheet::column_of_spans;
using fleet_sheet::column_of_times;

/// A place has three columns: itself, and then its longitude and latitude. The options of a request follow the last.
enum VehicleColumn : std::size_t {
    kVehicleName,
    kCount,
    kProfile,
    kCapacity,
    kVehicleSkills,
    kShift,
    kShiftStart,
    kShiftEnd,
    kFixedStart,
    kMaxDuration,
    kMaxStops,
    kMaxKm,
    kBreak,
    kBreakFrom,
    kBreakUntil,
    kRest,
    kRestAfter,
    kReload,
    kFixedCost,
    kHourCost,
    kKmCost,
    kBroken,
    kDepot,
    kEndPlace = kDepot + 3,
    kPosition = kEndPlace + 3,
    kFirstOption = kPosition + 3,
};

Schema schema_of_vehicles(std::span<const option::Description> options) {
    using enum Schema::Type;
    constexpr double kLargestCost = 4e9;
    // With any unit.
    const auto is_capacity = [](std::string_view key, std::size_t /*index*/) {
        return key.starts_with("capacity") || key.starts_with("payload") || key.starts_with("maxload");
    };
    Schema schema{{
                      {"name", text, {{"vehicle", "id", "driver", "van"}}},
                      {"count", whole, {}, 0, FleetRequest::kMostVehicles},
                      {"profile"},
                      {"capacity", amount, {Schema::Name{is_capacity}}, 0, 1e14},
                      {"skills"},
                      {"shift", text, {{"hours"}}},
                      column_of_times("earliest", {{"shiftstart", "from", "start", "starttime"}}),
                      column_of_times("latest", {{"shiftend", "until", "to", "end", "endtime"}}),
                      {"fixed_start"},
                      column_of_spans({"maxduration", "maxshift"}),
                      {"max_stops", whole, {{"maxtasks"}}, 0, 1e9},
                      {"max_km", measure, {}, 0, 1e6},
                      column_of_spans({"break", "lunch"}),
                      column_of_times("break_from", {{"breakearliest"}}),
                      column_of_times("break_until", {{"breaklatest", "breakto"}}),
                      column_of_spans({"rest"}),
                      column_of_spans({"restafter"}),
                      column_of_spans({"reload"}),
                      {"fixed_cost", amount, {}, 0, kLargestCost},
                      {"cost_per_hour", amount, {{"perhour"}}, 0, kLargestCost},
                      {"cost_per_km", amount, {{"perkm"}}, 0, kLargestCost},
                      {"broken"},
                      {"depot", text, {{"address", "depotaddress", "startaddress"}}},
                      {"lon", measure, {{"depotlon", "startlon", "x"}}},
                      {"lat", measure, {{"depotlat", "startlat", "y"}}},
                      {"end_at", text, {{"endaddress"}}},
                      {"end_lon", measure},
                      {"end_lat", measure},
                      {"position"},
                      {"position_lon", measure},
                      {"position_lat", measure},
                  },
                  1};
    for (const option::Description& known : options) schema.columns.push_back({known.row.name});
    schema.has_substitutes = [](const TableReader& table) {
        return table.index_of(kCapacity) || table.index_of(kCount);
    };
    return schema;
}

FleetRequest::Vehicle usual_vehicle(const UsualVehicle& usual, std::optional<double> capacity) {
    const double most = fleet_sheet::kLargestLoad * FleetRequest::kMostTasks;
    const FleetLocation depot{usual.depot, {}, "The depot"};
    return {{},
            {.table = fleet::TableId{0},
             .capacity{std::llround(std::min(capacity.value_or(most), most) * fleet_sheet::kPartsOfUnit)},
             .shift = usual.shift},
            "The vehicle",
            depot,
            depot};
}

class VehicleFileReader {
public:
    VehicleFileReader(std::string_view text, std::string_view source, const UsualVehicle& usual, const Transaction* map)
        : usual_{usual}, map_{map}, source_{source}, table_{text, source, schema_of_vehicles(options_)} {}

    SheetProblem read() && {
        FleetRequest& request = problem_.request;
        request.unread_columns = table_.unread_columns();
        table_.for_each_row([&](TableReader::Row& row) { add_row(row); });
        if (request.vehicles.empty()) throw Error{fmt::format("{}: there is no vehicle", source_)};
        // A price in one row makes all rows count in money, where an empty cell is free.
        for (FleetRequest::Vehicle& vehicle : request.vehicles) {
            const double fixed = vehicle.rules.rates.fixed;
            if (!has_rates_) vehicle.rules.rates = usual_rates(request, vehicle.rules.table);
            vehicle.rules.rates.fixed = fixed;
        }
        return std::move(problem_);
    }

private:
    void add_row(TableReader::Row& row) {
        table_.check_width(row);
        const fleet_sheet::RowCells cells{table_, row};
        FleetRequest::Vehicle vehicle =
            usual_vehicle(usual_, cells.number(kCapacity) ? cells.number(kCapacity) : usual_.capacity);
        vehicle.path = fmt::format("{}, line {}", source_, row.line);
        vehicle.rules.table = read_travel(cells);
        vehicle.rules.skills = problem_.skills.parse(cells.text(kVehicleSkills));
        vehicle.start = place_in(row, kDepot, vehicle.start);
        if (!vehicle.start.is_given()) throw Error{"the vehicle has no depot; give it one, or give --depot"};
        vehicle.end =
            is_word(cells.text(kEndPlace), "anywhere") ? FleetLocation{} : place_in(row, kEndPlace, vehicle.start);
        vehicle.state.position = place_in(row, kPosition, {});
        if (!cells.text(kBroken).empty()) vehicle.state.is_broken = cells.flag(kBroken);
        read_day(cells, vehicle);
        read_limits_and_costs(cells, vehicle.rules);
        const auto count = static_cast<std::size_t>(cells.number(kCount).value_or(1));
        auto& vehicles = problem_.request.vehicles;
        if (vehicles.size() + count > FleetRequest::kMostVehicles)
            throw Error{fmt::format("more than the limit of {} vehicles", FleetRequest::kMostVehicles)};
        for (std::size_t number = 1; number <= count; ++number) {
            vehicle.id = vehicles.size() + 1;
            const std::string_view name = cells.text(kVehicleName);
            vehicle.description = count > 1 && !name.empty() ? fmt::format("{} {}", name, number) : name;
            vehicles.push_back(vehicle);
        }
    }

    FleetLocation place_in(TableReader::Row& row, std::size_t column, const FleetLocation& usual) {
        const std::string text{table_.text(row, column)};
        FleetLocation place{.path = fmt::format("{}, line {}: the place", source_, row.line)};
        if (!table_.text(row, column + 1).empty() || !table_.text(row, column + 2).empty()) {
            if (!table_.index_of(column + 1) || !table_.index_of(column + 2))
                throw Error{"a place needs both a longitude and a latitude"};
            place.coordinate = read_place(table_, row, column + 1);
        } else if (text.empty()) {
            return usual;
        } else if (map_ == nullptr || folded_words(text).find_first_not_of("0123456789 ") == std::string::npos) {
            place.coordinate = parse_coordinate(text);
        } else {
            place.coordinate = Coordinate::of(map_->best_match(text).sure().location);
        }
        return place;
    }

    fleet::TableId read_travel(const fleet_sheet::RowCells& cells) {
        std::vector<std::string> key{lower_case(cells.text(kProfile))};
        for (std::size_t i = 0; i < options_.size(); ++i) key.emplace_back(cells.text(kFirstOption + i));
        const auto [entry, is_new] = travels_.try_emplace(key, problem_.request.travels.size());
        if (!is_new) return entry->second;
        Request request = usual_.travel;
        if (!key[0].empty())
            request.profile = map_ != nullptr && std::ranges::count(map_->snapshot().profiles, cells.text(kProfile),
                                                                    &LiveProfile::name) > 0
                                  ? cells.text(kProfile)
                                  : key[0];
        OptionReader reader{{&request, Service::fleet}};
        for (std::size_t i = 0; i < options_.size(); ++i) {
            const std::optional<double> number = parse_decimal_cell(key[i + 1]);
            if (options_[i].form == option::Description::Form::flag && !key[i + 1].empty()) {
                reader.read(options_[i].row.name, std::string_view{cells.flag(kFirstOption + i) ? "true" : "false"});
            } else if (!key[i + 1].empty()) {
                reader.read(options_[i].row.name, std::string_view{number ? fmt::format("{}", *number) : key[i + 1]});
            }
        }
        option::check(Service::fleet, request, 0);
        return problem_.request.travels.add({std::move(request)});
    }

    void read_day(const fleet_sheet::RowCells& cells, FleetRequest::Vehicle& vehicle) const {
        fleet::Vehicle& rules = vehicle.rules;
        if (!cells.text(kShift).empty()) rules.shift = fleet_sheet::parse_window(cells.text(kShift));
        rules.shift = cells.window(kShiftStart, kShiftEnd, rules.shift);
        rules.has_fixed_start = cells.flag(kFixedStart);
        if (const std::optional<Duration> length = cells.span(kBreak); length > Duration{}) {
            fleet::Window window = cells.window(kBreakFrom, kBreakUntil);
            if (window == fleet::Window{})
                throw Error{"a break needs break_from or break_until: the times between which it begins"};
            const bool is_next_day = window.close < fleet::kNoLimit
                                         ? window.close < rules.shift.open
                                         : window.open < rules.shift.open && window.open + kDay < rules.shift.close &&
                                               rules.shift.close < fleet::kNoLimit;
            if (is_next_day) window = {window.open + kDay, std::min(window.close + kDay, fleet::kNoLimit)};
            if (window.open > rules.shift.close) throw Error{"the break lies outside the shift"};
            rules.breaks.push_back({*length, {{window}}});
            vehicle.breaks.push_back({1});
        }
        const std::optional<Duration> rest = cells.span(kRest);
        const std::optional<Duration> after = cells.hours(kRestAfter);
        if ((rest || after) && !(rest > Duration{} && after >= kMinute))
            throw Error{"rest and rest_after need each other, as 45 min and 4:30:00"};
        if (rest && after) rules.rest = {*after, *rest};
        if (const std::optional<Duration> loading = cells.span(kReload)) {
            rules.reloading.service = *loading;
            vehicle.depots = {vehicle.start};
        }
    }

    /// Money counts in hundredths, as under `cheapest`.
    void read_limits_and_costs(const fleet_sheet::RowCells& cells, fleet::Vehicle& rules) {
        rules.max_duration = cells.hours(kMaxDuration).value_or(fleet::kNoLimit);
        if (rules.max_duration < kMinute) table_.refuse(cells.row, kMaxDuration, "a span such as 8:00:00");
        if (const auto stops = cells.number(kMaxStops)) rules.max_tasks = static_cast<std::size_t>(*stops);
        if (const auto km = cells.number(kMaxKm)) rules.max_distance = Length::nearest(1000 * *km);
        const auto hundredths = [&](std::size_t column) { return 100 * cells.number(column).value_or(0); };
        const double hourly = hundredths(kHourCost);
        rules.rates = {hundredths(kFixedCost), hourly, hundredths(kKmCost), 0, hourly, hourly};
        has_rates_ |= cells.number(kHourCost) || cells.number(kKmCost);
    }

    const UsualVehicle& usual_;
    const Transaction* map_;
    std::string_view source_;
    Request described_;
    std::vector<option::Description> options_ = option::describe({&described_, Service::fleet});
    TableReader table_;
    SheetProblem problem_;
    std::map<std::vector<std::string>, fleet::TableId> travels_;
    bool has_rates_ = false;
};

}  // namespace

SheetProblem usual_vehicles(std::size_t count, const UsualVehicle& usual) {
    SheetProblem problem;
    FleetRequest::Vehicle vehicle = usual_vehicle(usual, usual.capacity);
    vehicle.rules.rates = usual_rates(problem.request, problem.request.travels.add({usual.travel}));
    for (vehicle.id = 1; vehicle.id <= count; ++vehicle.id) problem.request.vehicles.push_back(vehicle);
    return problem;
}

SheetProblem parse_vehicles(std::string_view text, std::string_view source, const UsualVehicle& usual,
                            const Transaction* map) {
    return VehicleFileReader{text, source, usual, map}.read();
}

}  // namespace chemin

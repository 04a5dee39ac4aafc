#include "engine/fleet/tables.hpp"

#include <fmt/core.h>

#include "engine/fleet/hours.hpp"
#include "engine/fleet/sites.hpp"
#include "engine/method/weight_key.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr double kUsualFleetRadius = 1000;
/// With more places or cells than these, tables hold only the legs between near places.
constexpr std::size_t kMostDensePlaces = 3200;
constexpr std::size_t kMostDenseCells = 60'000'000;
/// How many cells the matrices for further hours may have: in all, and for each second of the budget.
constexpr double kMostCellsByHour = 120e6;
constexpr double kCellsPerSecond = 2e6;
/// Vehicles that differ only in prices share a table, if there are more kinds than this.
constexpr std::size_t kMostTariffs = 4;

/// As in VROOM, a vehicle that names no profile is a car. On a map without one, it has the first.
std::string profile_on_map(const Transaction& map, const std::string& name, std::string_view vehicle) try {
    if (name.empty() && std::ranges::count(map.snapshot().profiles, "car", &LiveProfile::name) > 0) return "car";
    return map.profile(name).name();
} catch (const Refusal& refusal) {
    throw Refusal{refusal.code(), fmt::format("{}.profile: {}", vehicle, refusal.what())};
}

/// What a vehicle needs that the request's own matrices lack. Empty if nothing.
std::string_view lack_of(const fleet::Vehicle& vehicle, const fleet::TravelTable& own) {
    if (own.seconds.empty()) return "durations";
    return own.metres.empty() && (vehicle.max_distance || vehicle.rates.per_km > 0) ? "distances" : "";
}

WeightKey key_without_prices(const VehicleRoads& roads, Request request) {
    request.fuel_price = request.consumption = request.toll_price = request.ferry_price = request.hour_price = {};
    const Weighting weighting = Weighting::of(roads.costing().network(), request);
    return {request.profile + (roads.continues_straight() ? "+" : "-"), {&weighting, 1}};
}

double price_of_fuel(const Tariff& tariff) { return tariff.fuel_price * tariff.consumption; }

/// The earliest time of a problem that is a timestamp.
std::optional<Duration> first_timestamp(const fleet::Problem& problem) {
    std::optional<Duration> first;
    const auto offer = [&](const fleet::Window& window) {
        for (const Duration time : {window.open, window.close}) {
            if (time >= kFirstTimestamp && time < fleet::kNoLimit) first = std::min(first.value_or(time), time);
        }
    };
    for (const fleet::Vehicle& vehicle : problem.vehicles) offer(vehicle.shift);
    if (first) return first;
    for (const fleet::Task& task : problem.tasks) std::ranges::for_each(task.windows.list, offer);
    return first;
}

/// The hours in which a table's vehicles may drive, for at most a week. A shift without an end counts as a day.
fleet::Window horizon_of(const fleet::Problem& problem, fleet::TableId table) {
    const Duration least = first_timestamp(problem).value_or(Duration{6 * kHour.count}) - Duration{6 * kHour.count};
    fleet::Window all{fleet::kNever, {}};
    for (const fleet::Vehicle& vehicle : problem.vehicles) {
        const Duration open = std::max(vehicle.shift.open, least);
        if (vehicle.table == table)
            all = {std::min(all.open, open),
                   std::max(all.close, vehicle.shift.close < fleet::kNoLimit ? vehicle.shift.close : open + kDay)};
    }
    return {all.open, std::min(all.close, all.open + Duration{7 * kDay.count})};
}

}  // namespace

PlacedProblem::PlacedProblem(const Transaction* map, FleetRequest& request, double seconds)
    : map_{map}, sites_{number_sites(request, problem)} {
    problem.cells = request.cells;
    open_roads(request);
    share_tables();
    place_sites(request);
    const double cells = std::min(kMostCellsByHour, kCellsPerSecond * seconds) / static_cast<double>(owners_.size());
    for (const fleet::TableId table : owners_.ids()) find_table(request, table, static_cast<std::size_t>(cells));
}

void PlacedProblem::open_roads(FleetRequest& request) {
    kinds_.resize(request.travels.size());
    std::map<fleet::TableId, std::string> first_on_map;
    for (const FleetRequest::Vehicle& vehicle : request.vehicles) {
        const FleetRequest::Travel& travel = request.travels[kind_ids_.emplace_back(vehicle.rules.table)];
        ++kinds_[vehicle.rules.table].vehicle_count;
        kinds_[vehicle.rules.table].has_own_times = !travel.own.seconds.empty();
        kinds_[vehicle.rules.table].has_own_lengths = !travel.own.metres.empty();
        const std::string_view lack = lack_of(vehicle.rules, travel.own);
        if (lack.empty() && !request.options.geometry.value_or(false)) continue;
        if (map_ == nullptr) {
            throw Refusal{Code::invalid_value,
                          fmt::format("{} needs a map, or matrices.{}.{}", vehicle.path,
                                      travel.on_map.profile.empty() ? "car" : travel.on_map.profile, lack)};
        }
        first_on_map.try_emplace(vehicle.rules.table, vehicle.path);
    }
    for (const auto& [kind, path] : first_on_map) {
        std::string& profile = request.travels[kind].on_map.profile;
        profile = profile_on_map(*map_, profile, path);
    }
    for (const FleetSite& site : sites_) {
        if (site.location.coordinate) coordinates_.push_back(*site.location.coordinate);
        if (first_on_map.empty() || site.location.coordinate || !site.location.is_given()) continue;
        throw Refusal{Code::invalid_value, fmt::format("{} is missing, and {} needs the map", site.location.path,
                                                       first_on_map.begin()->second)};
    }
    find_date(request);
    for (const auto& [kind, path] : first_on_map) {
        // Each leg is driven a few times.
        const std::size_t legs = 3 * (request.tasks.size() + 1) * kinds_[kind].vehicle_count / request.vehicles.size();
        kinds_[kind].roads = std::make_unique<VehicleRoads>(
            *map_, request.travels[kind].on_map, kinds_[kind].has_own_times ? std::nullopt : date_, coordinates_, legs);
    }
}

void PlacedProblem::find_date(const FleetRequest& request) {
    const std::string& date = request.options.date.empty() && request.day ? request.day->date : request.options.date;
    const auto on_map = std::ranges::find(kinds_, false, &Kind::has_own_times);
    if (on_map == kinds_.end() && !date.empty())
        throw Refusal{Code::invalid_options, "date cannot be obeyed, since all vehicles have their own matrices"};
    const std::optional<Duration> timestamp = first_timestamp(problem);
    if (on_map == kinds_.end() || (date.empty() && !timestamp)) return;
    const FleetRequest::Vehicle& first = request.vehicles.front();
    date_ =
        find_fleet_date(*map_, request.travels[fleet::TableId{on_map - kinds_.begin()}].on_map.profile,
                        (first.start.is_given() ? first.start : first.end).coordinate.value_or(coordinates_.front()),
                        date, timestamp ? std::optional{whole_seconds(*timestamp)} : std::nullopt);
}

/// Prices change the roads only under `cheapest`. Even then they seldom change them much, so many tariffs share the
/// table of the middle one, and each is driven by its own in the end.
void PlacedProblem::share_tables() {
    std::vector<std::pair<std::optional<WeightKey>, std::vector<fleet::TableId>>> groups;
    for (const fleet::TableId kind : kinds_.ids()) {
        std::optional<WeightKey> key;
        if (VehicleRoads* roads = kinds_[kind].roads.get(); !kinds_[kind].has_own_times && roads != nullptr)
            key = key_without_prices(*roads, roads->query().request());
        const auto known = std::ranges::find_if(groups, [&](const auto& group) { return key && group.first == key; });
        (known != groups.end() ? *known : groups.emplace_back(key, 0)).second.push_back(kind);
    }
    const auto tariff_of = [&](fleet::TableId kind) { return kinds_[kind].roads->costing().tariff(); };
    for (auto& [key, members] : groups) {
        const bool has_few_tariffs =
            key && members.size() <= kMostTariffs && kinds_[members[0]].roads->costing().metric() == Metric::cheapest;
        std::ranges::stable_sort(members, {}, [&](fleet::TableId kind) {
            return price_of_fuel(tariff_of(kind)) / (tariff_of(kind).hour_price + 1e-9);
        });
        if (!has_few_tariffs) owners_.push_back(members[members.size() / 2]);
        for (const fleet::TableId kind : members)
            kinds_[kind].table = has_few_tariffs ? owners_.add(kind) : fleet::TableId{owners_.size() - 1};
    }
    for (const fleet::VehicleId id : problem.vehicles.ids()) {
        fleet::Vehicle& vehicle = problem.vehicles[id];
        vehicle.table = kind_of(id).table;
        if (!is_priced(id)) continue;
        const double of_table = price_of_fuel(tariff_of(owners_[vehicle.table]));
        vehicle.use.share_of_cost = of_table > 0 ? price_of_fuel(tariff_of(kind_ids_[id])) / of_table : 1;
        vehicle.use.cost_per_second = tariff_of(kind_ids_[id]).hour_price / 3600 * kFleetPriceParts;
    }
}

void PlacedProblem::place_sites(const FleetRequest& request) {
    // The places of own matrices are their rows.
    const bool may_have_sides = std::ranges::all_of(request.travels, [](const FleetRequest::Travel& travel) {
        return travel.own.seconds.empty() && travel.own.metres.empty() && travel.own.costs.empty();
    });
    std::vector<std::size_t> sides(sites_.size(), 1);
    IdVector<fleet::TableId, std::vector<std::vector<Spot>>> found;
    for (const fleet::TableId kind : owners_) {
        VehicleRoads* roads = kinds_[kind].roads.get();
        const auto& spots =
            found.emplace_back(roads == nullptr ? std::vector<std::vector<Spot>>{}
                                                : find_spots(roads->query(), roads->method(), sites_,
                                                             request.options.radius.value_or(kUsualFleetRadius),
                                                             may_have_sides && roads->continues_straight()));
        for (std::size_t site = 0; site < spots.size(); ++site) sides[site] = std::max(sides[site], spots[site].size());
    }
    for (const fleet::Vehicle& vehicle : problem.vehicles) {
        std::vector depots = vehicle.reloading.depots;
        depots.insert(depots.end(), {vehicle.start, vehicle.end});
        for (const fleet::LocationId depot : found[vehicle.table].empty() ? std::vector<fleet::LocationId>{} : depots) {
            if (depot == fleet::kAnywhere || !found[vehicle.table][depot.value].empty()) continue;
            throw Refusal{Code::no_segment, fmt::format("{} has no road near it that its vehicle may use",
                                                        sites_[depot.value].location.path)};
        }
    }
    const std::vector<fleet::LocationId> first = number_sides(sides, problem);
    // A table with fewer sides at a site repeats its last.
    for (const std::vector<std::vector<Spot>>& of_sites : found) {
        Spots& spots = spots_.emplace_back();
        for (std::size_t site = 0; site < of_sites.size(); ++site) {
            spots.insert(spots.end(), of_sites[site].begin(), of_sites[site].end());
            spots.resize(first[site + 1].value,
                         of_sites[site].empty() ? std::nullopt : std::optional{of_sites[site].back()});
        }
    }
    const std::size_t places = first.back().value;
    if (!may_have_sides || (places <= kMostDensePlaces && places * places * owners_.size() <= kMostDenseCells)) return;
    const Plane plane{coordinates_.front()};
    IdVector<fleet::LocationId, fleet::Point> points(1);
    std::vector<fleet::LocationId> depots;
    for (std::size_t site = 1; site < sites_.size(); ++site) {
        const auto [x, y] = plane.project(sites_[site].location.coordinate.value());
        points.resize(first[site + 1].value, {x, y});
        if (sites_[site].is_depot) depots.push_back(first[site]);
    }
    problem.cells = std::make_shared<fleet::Cells>(points, depots);
}

void PlacedProblem::find_table(FleetRequest& request, fleet::TableId table, std::size_t most_cells) {
    fleet::TravelTable& own = problem.tables.emplace_back(std::move(request.travels[owners_[table]].own));
    const auto lacks = [&](const fleet::Vehicle& vehicle) {
        return vehicle.table == table && !lack_of(vehicle, own).empty();
    };
    if (std::ranges::none_of(problem.vehicles, lacks)) return;
    fleet::TravelTable found = table_on_map(table, most_cells);
    found.is_of_roads = own.seconds.empty();
    for (const auto matrix : {&fleet::TravelTable::seconds, &fleet::TravelTable::metres, &fleet::TravelTable::costs}) {
        if (!(own.*matrix).empty()) found.*matrix = std::move(own.*matrix);
    }
    own = std::move(found);
}

fleet::TravelTable PlacedProblem::table_on_map(fleet::TableId table, std::size_t most_cells) {
    VehicleRoads& roads = *kinds_[owners_[table]].roads;
    const TableFiller filler{*map_, spots_[table], problem.cells, roads.costing().varies()};
    const std::size_t limit = std::min(FleetRequest::kMostCells, map_->limits().table_cells);
    if (filler.cell_count() * owners_.size() > limit) {
        throw Refusal{Code::too_big,
                      fmt::format("{} places, for {} kinds of vehicle, exceed the limit of {} cells in tables",
                                  sites_.size() - 1, owners_.size(), limit)};
    }
    const auto needs_length = [&](const fleet::Vehicle& vehicle) {
        return vehicle.table == table && (vehicle.max_distance || vehicle.rates.per_km > 0);
    };
    const WantedValues wanted{true, std::ranges::any_of(problem.vehicles, needs_length),
                              roads.costing().metric() == Metric::cheapest};
    const Method method = roads.query().method_for_table(spots_[table].size(), spots_[table].size(), wanted);
    if (!roads.costing().varies()) return filler.table(method, wanted);
    return table_by_the_hour(
        roads, method, filler, wanted, horizon_of(problem, table),
        std::max<std::size_t>(std::min(most_cells, limit / owners_.size()) / filler.cell_count(), 1));
}

bool PlacedProblem::has_distances(fleet::VehicleId vehicle) const {
    return !kind_of(vehicle).has_own_times || !problem.tables[kind_of(vehicle).table].metres.empty();
}

bool PlacedProblem::is_priced(fleet::VehicleId vehicle) const {
    return !kind_of(vehicle).has_own_times && kind_of(vehicle).roads->costing().metric() == Metric::cheapest;
}

const Spot* PlacedProblem::spot(fleet::VehicleId vehicle, fleet::LocationId place) const {
    const Spots& spots = spots_[kind_of(vehicle).table];
    return spots.empty() || !spots[place] ? nullptr : &*spots[place];
}

fleet::Leg PlacedProblem::drive(fleet::VehicleId vehicle, fleet::LocationId from, fleet::LocationId to,
                                Duration departure) const {
    const Kind& kind = kind_of(vehicle);
    const fleet::Vehicle& rules = problem.vehicles[vehicle];
    const fleet::Leg by_table = problem.travel(rules).leg(from, to, departure);
    if (kind.has_own_times || spot(vehicle, from) == nullptr || spot(vehicle, to) == nullptr) return by_table;
    const std::optional<Route> route = kind.roads->drive(*spot(vehicle, from), *spot(vehicle, to), departure);
    if (!route) return {fleet::kNever};
    const Quantities used = route->used();
    // Without a clock, a leg takes just what the table says.
    const double seconds = kind.roads->costing().varies() ? used.duration.units() : std::rint(used.duration.units());
    return {Duration::nearest(seconds * rules.use.pace.units()),
            kind.has_own_lengths ? by_table.length : Length::nearest(std::rint(used.length.units())),
            is_priced(vehicle) ? kind.roads->costing().tariff().price(used).total() * kFleetPriceParts : by_table.cost};
}

std::vector<api::Place> PlacedProblem::line(fleet::VehicleId vehicle,
                                            std::span<const fleet::Itinerary::Drive> drives) const {
    const VehicleRoads& roads = *kind_of(vehicle).roads;
    std::vector<Coordinate> points;
    for (const fleet::Itinerary::Drive& own : drives) {
        // An open end stays at its task.
        const Spot* from = spot(vehicle, own.from == fleet::kAnywhere ? own.to : own.from);
        const Spot* to = own.to == fleet::kAnywhere ? from : spot(vehicle, own.to);
        const std::optional<Route> route =
            from != nullptr && to != nullptr ? roads.drive(*from, *to, own.departure) : std::nullopt;
        if (!route) throw Refusal{Code::no_route, "geometry needs a road between all stops of a route"};
        std::ranges::copy(line_of(roads.costing().roads(), *route), std::back_inserter(points));
    }
    points.erase(std::unique(points.begin(), points.end()), points.end());
    points.resize(std::max<std::size_t>(points.size(), 2), Coordinate{points.back()});
    return places_of(points);
}

}  // namespace chemin

#include "chemin/chemin.hpp"

#include <fmt/core.h>

#include "engine/engine.hpp"
#include "engine/map_builder.hpp"
#include "engine/options/options.hpp"
#include "engine/results/route_details.hpp"
#include "formats/fleet/answer.hpp"
#include "formats/input/scenario_file.hpp"
#include "formats/input/speed_file.hpp"
#include "formats/input/tntp.hpp"
#include "formats/learning.hpp"
#include "formats/tiles/vector_tile.hpp"
#include "formats/travellers.hpp"
#include "routing/geocoding/geocoder.hpp"
#include "support/parallel.hpp"

namespace chemin::api {
namespace {

/// So that no type of the internals leaves the library.
auto with_public_errors(auto work) {
    try {
        return work();
    } catch (const Refusal& refusal) {
        throw RequestFailure{name_of(refusal.code()).data(), refusal.what()};
    } catch (const Error& error) {
        throw Failure{error.what()};
    }
}

std::vector<chemin::SegmentSpeed> with_strong_ids(const auto& speeds) {
    std::vector<chemin::SegmentSpeed> typed;
    typed.reserve(speeds.size());
    for (const auto& [from, to, km_per_hour, start, end] : speeds)
        set_dates(typed.emplace_back(chemin::SegmentSpeed{OsmId{from}, OsmId{to}, km_per_hour}), start, end);
    return typed;
}

std::string fleet_answer(const Transaction* map, const std::string& problem, const FleetOptions& options) {
    Buffer body;
    write_fleet_answer(body, map, problem, options);
    return std::string{text_of(body)};
}

Matrix find_matrix(const Transaction& map, const std::vector<Place>& places, Request request, TableJob job) {
    if (!request.transit || request.annotations.empty()) want_all_values(request);
    const std::vector<std::string> names = details_of_table(request);
    std::vector<std::vector<std::vector<double>>> details(names.size());
    if (job.source_count) request.skip_waypoints = true;
    Table cells;
    std::vector<std::vector<std::size_t>> indexes;
    job.start = [&](std::size_t rows, std::size_t /*columns*/) {
        cells.resize(rows);
        indexes.resize(request.nearest > 0 ? rows : 0);
        for (auto& detail : details) detail.resize(rows);
    };
    job.take_row = [&](const TableRow& row) {
        Table::value_type& own = cells[row.number];
        own.reserve(row.cells.size());
        for (const Cell& cell : row.cells) cell.has_route() ? own.emplace_back(totals_of(cell)) : own.emplace_back();
        if (request.nearest > 0) indexes[row.number].assign(row.columns.begin(), row.columns.end());
        for (std::size_t number = 0; number < details.size(); ++number) {
            for (std::size_t cell = 0; cell < row.cells.size(); ++cell)
                details[number][row.number].push_back(row.detail(cell, number));
        }
    };
    Matrix matrix = map.table(coordinates_of(places), request, job);
    matrix.cells = std::move(cells);
    matrix.indexes = std::move(indexes);
    for (std::size_t number = 0; number < names.size(); ++number)
        matrix.details[names[number]] = std::move(details[number]);
    return matrix;
}

}  // namespace

struct Map::State {
    Engine engine;
    bool verifies;

    auto read(auto work) const {
        return with_public_errors([&] { return engine.read(work); });
    }

    /// Asks a service. A refusal with the code `absent` is no failure, and gives nothing.
    template <class Result>
    std::optional<Result> ask(Result (Transaction::*service)(Places, const Request&) const,
                              std::span<const Place> places, const Request& request,
                              std::optional<Code> absent = {}) const {
        return read([&](const Transaction& map) -> std::optional<Result> {
            try {
                return (map.*service)(coordinates_of(places), request);
            } catch (const Refusal& refusal) {
                if (refusal.code() != absent) throw;
                return std::nullopt;
            }
        });
    }
};

Map::Map(const std::filesystem::path& file, const OpenOptions& options) {
    EngineSettings settings;
    if (options.weights_megabytes) settings.weight_cache_bytes = *options.weights_megabytes << 20;
    Snapshot first = with_public_errors([&] { return Snapshot::open_roads(file, options.verify); });
    state_.reset(new State{Engine{std::move(first), settings}, options.verify});
}

std::vector<std::string> Map::profiles() const {
    return state_->read([](const Transaction& map) {
        std::vector<std::string> names;
        std::ranges::transform(map.snapshot().profiles, std::back_inserter(names), &LiveProfile::name);
        return names;
    });
}

ProfileInfo Map::info(const std::string& profile) const {
    return state_->read([&](const Transaction& map) -> ProfileInfo {
        const LiveNetwork& network = map.profile(profile).network();
        const LiveRoads& roads = *network.roads;
        const Tariff& tariff = roads.vehicle.tariff;
        return {
            .name = network.stored.name,
            .currency = std::string{roads.vehicle.currency()},
            .prices{tariff.fuel_price, tariff.consumption, tariff.toll_price, tariff.ferry_price, tariff.hour_price},
            .south_west = network.stored.segments->bounds().min.place(),
            .north_east = network.stored.segments->bounds().max.place(),
            .edges = roads.edges.size(),
            .junctions = roads.exits.size(),
            .traffic_segments = roads.traffic_count,
            .data_version = roads.version_of_data()};
    });
}

std::optional<Route> Map::route(const std::vector<Place>& places, const Request& request) const {
    Request plain = request;
    plain.overview = "full";
    plain.skip_waypoints = true;
    std::optional<Routes> found = routes(places, plain);
    if (!found) return std::nullopt;
    DetailedRoute& best = found->routes.front();
    Route route{best.totals, {}, std::move(best.line)};
    for (const RouteLeg& leg : best.legs) route.legs.push_back(leg.totals);
    return route;
}

std::optional<Routes> Map::routes(const std::vector<Place>& places, const Request& request) const {
    return state_->ask(&Transaction::route, places, request, Code::no_route);
}

Table Map::table(const std::vector<Place>& sources, const std::vector<Place>& destinations,
                 const Request& request) const {
    std::vector<Place> places = sources;
    places.insert(places.end(), destinations.begin(), destinations.end());
    return state_->read([&](const Transaction& map) {
        return find_matrix(map, places, request, {.source_count = sources.size()}).cells;
    });
}

Matrix Map::matrix(const std::vector<Place>& places, const Request& request) const {
    return state_->read([&](const Transaction& map) { return find_matrix(map, places, request, {}); });
}

std::vector<std::optional<Totals>> Map::batch(const std::vector<Place>& origins, const std::vector<Place>& destinations,
                                              const Request& request,
                                              const std::vector<std::string>& departures) const {
    if (!departures.empty() && departures.size() != origins.size())
        throw Failure{fmt::format("There are {} origins, but {} departures", origins.size(), departures.size())};
    if (origins.size() != destinations.size())
        throw Failure{fmt::format("There are {} origins, but {} destinations", origins.size(), destinations.size())};
    std::vector<Place> ends;
    for (std::size_t i = 0; i < origins.size(); ++i) ends.insert(ends.end(), {origins[i], destinations[i]});
    std::vector<std::optional<Totals>> totals;
    for (const auto& outcome :
         state_->read([&](const Transaction& map) { return map.batch(coordinates_of(ends), request, departures); })) {
        const PairRoute* route = std::get_if<PairRoute>(&outcome);
        totals.push_back(route != nullptr ? std::optional{route->totals} : std::nullopt);
    }
    return totals;
}

std::vector<NamedPlace> Map::search(const std::string& text, const SearchOptions& options) const {
    return state_->read([&](const Transaction& map) { return map.search({options, text}).features; });
}

std::vector<std::optional<NamedPlace>> Map::geocode(const std::vector<std::string>& texts,
                                                    const SearchOptions& options) const {
    return state_->read([&](const Transaction& map) {
        std::vector<std::optional<NamedPlace>> places(texts.size());
        for_each_in_parallel(texts.size(), [&](std::size_t i) {
            if (BestMatch best = map.best_match(texts[i], options); !best.doubt) places[i] = std::move(best.place);
        });
        return places;
    });
}

std::vector<NamedPlace> Map::reverse(Place place, const SearchOptions& options) const {
    return state_->read([&](const Transaction& map) {
        return map.reverse(checked_coordinate(place.lon, place.lat), {options}).features;
    });
}

std::vector<NearbyRoad> Map::nearest(Place place, const Request& request) const {
    return state_->ask(&Transaction::nearest, {&place, 1}, request).value().waypoints;
}

std::optional<Trip> Map::trip(const std::vector<Place>& places, const Request& request) const {
    return state_->ask(&Transaction::trip, places, request, Code::no_trips);
}

std::optional<Match> Map::match(const std::vector<Place>& trace, const Request& request) const {
    return state_->ask(&Transaction::match, trace, request, Code::no_match);
}

std::vector<Isochrone> Map::isochrone(Place place, const Request& request) const {
    return isochrone_of_any({place}, request);
}

std::vector<Isochrone> Map::isochrone_of_any(const std::vector<Place>& places, const Request& request) const {
    return state_->ask(&Transaction::isochrone, places, request).value().features;
}

std::vector<AlgorithmRun> Map::compare(Place from, Place to, const Request& request) const {
    return state_->ask(&Transaction::compare, std::array{from, to}, request, Code::no_route)
        .value_or(Comparison{})
        .algorithms;
}

std::vector<Journey> Map::journeys(const std::vector<Place>& ends, const Request& request) const {
    return state_->ask(&Transaction::journey, ends, request, Code::no_route).value_or(Journeys{}).journeys;
}

Accessibility Map::accessibility(const std::vector<Place>& sources, const std::vector<Place>& destinations,
                                 const Request& request) const {
    std::vector<Place> places = sources;
    places.insert(places.end(), destinations.begin(), destinations.end());
    TableJob job{.source_count = sources.size()};
    return state_->read(
        [&](const Transaction& map) { return map.accessibility(coordinates_of(places), request, job); });
}

std::string Map::fleet(const std::string& problem, const FleetOptions& options) const {
    return state_->read([&](const Transaction& map) { return fleet_answer(&map, problem, options); });
}

Assignment Map::assign(const std::vector<Trips>& trips, const AssignOptions& options, const Request& request) const {
    std::vector<Place> ends;
    std::vector<double> counts;
    for (const auto& [from, to, count] : trips) {
        ends.insert(ends.end(), {from, to});
        counts.push_back(count);
    }
    return state_->read([&](const Transaction& map) {
        return with_picture(assign_traffic(map, coordinates_of(ends), request, counts, options, Progress::unseen()),
                            options);
    });
}

Learning Map::learn(const std::vector<std::filesystem::path>& logs, const std::filesystem::path& output,
                    const LearnOptions& options) const {
    return state_->read(
        [&](const Transaction& map) { return learn_from_files(map, logs, output, options, Progress::unseen()); });
}

std::string Map::tile(unsigned zoom, unsigned x, unsigned y, const std::string& profile) const {
    return state_->read([&](const Transaction& map) { return vector_tile(map, profile, TileFrame::at(zoom, x, y)); });
}

std::size_t Map::set_traffic(const std::vector<SegmentSpeed>& speeds, const std::string& profile) {
    return with_public_errors([&] { return state_->engine.set_speeds(profile, with_strong_ids(speeds)); });
}

std::size_t Map::patch_traffic(const std::vector<SegmentChange>& changes, const std::string& profile) {
    return with_public_errors([&] { return state_->engine.patch_speeds(profile, with_strong_ids(changes)); });
}

void Map::set_prices(const Prices& prices, const std::string& profile) {
    with_public_errors([&] { state_->engine.set_prices(profile, prices); });
}

RealtimeCounts Map::set_realtime(const std::string& message, const std::string& feed, double max_age) {
    return with_public_errors([&] { return state_->engine.set_realtime({feed, message, max_age}); });
}

void Map::clear_realtime(const std::string& feed) {
    with_public_errors([&] { state_->engine.clear_realtime(feed); });
}

void Map::reload(const std::filesystem::path& file) {
    with_public_errors([&] { state_->engine.replace(Snapshot::open_roads(file, state_->verifies)); });
}

std::vector<SegmentSpeed> read_traffic(const std::filesystem::path& file) {
    std::vector<SegmentSpeed> speeds;
    for (const chemin::SegmentSpeed& speed : with_public_errors([&] { return read_speeds(file); })) {
        speeds.push_back({static_cast<std::int64_t>(speed.from), static_cast<std::int64_t>(speed.to),
                          speed.km_per_hour.value(), speed.start ? spell(*speed.start) : "",
                          speed.end ? spell(*speed.end) : ""});
    }
    return speeds;
}

Map import_map(const std::vector<std::filesystem::path>& extracts, const std::filesystem::path& file,
               const ImportOptions& options) {
    with_public_errors([&] { build_map_file(extracts, options, file, Progress::unseen()); });
    return Map{file};
}

void upgrade_map(const std::filesystem::path& file, const std::filesystem::path& output) {
    with_public_errors([&] { upgrade_map_file(file, output.empty() ? file : output, Progress::unseen()); });
}

std::string plan_fleet(const std::string& problem, const FleetOptions& options) {
    return with_public_errors([&] { return fleet_answer(nullptr, problem, options); });
}

std::vector<AgentTask> read_tasks(const std::filesystem::path& file, std::optional<std::size_t> count) {
    std::vector<AgentTask> tasks;
    for (const auto& [start, goal, line] : with_public_errors([&] { return read_scenario({}, file, count).tasks; }))
        tasks.push_back({{start.x, start.y}, {goal.x, goal.y}});
    return tasks;
}

AgentPlan plan_agents(const std::filesystem::path& grid, const std::vector<AgentTask>& tasks,
                      const AgentOptions& options) {
    return with_public_errors(
        [&] { return with_picture(plan_agents(Scenario::of(grid, tasks), options, Progress::unseen()), options); });
}

CrowdTracks move_crowd(const std::filesystem::path& grid, const std::vector<AgentTask>& tasks,
                       const CrowdOptions& options) {
    return with_public_errors([&] { return track_crowd(Scenario::of(grid, tasks), options, Progress::unseen()); });
}

Assignment assign(const std::filesystem::path& network, const std::filesystem::path& trips,
                  const AssignOptions& options) {
    return with_public_errors(
        [&] { return with_picture(assign_traffic(read_tntp(network, trips), options, Progress::unseen()), options); });
}

}  // namespace chemin::api

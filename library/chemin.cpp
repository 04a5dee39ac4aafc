#include "chemin/chemin.hpp"

#include <fmt/core.h>

#include <numeric>

#include "engine/engine.hpp"
#include "engine/map_builder.hpp"
#include "formats/fleet/plan_writer.hpp"
#include "formats/input/coordinates.hpp"
#include "formats/input/speed_file.hpp"
#include "formats/tiles/vector_tile.hpp"
#include "library/public_errors.hpp"
#include "library/request_conversion.hpp"
#include "library/result_conversion.hpp"
#include "library/travellers.hpp"
#include "routing/geocoding/geocoder.hpp"

namespace chemin::api {
namespace {

/// As `with_public_errors`, but a refusal with the code `absent` is no failure. Its result is empty.
template <class Work>
auto empty_if(Code absent, Work work) {
    return with_public_errors([&]() -> std::optional<std::invoke_result_t<Work>> {
        try {
            return work();
        } catch (const Refusal& refusal) {
            if (refusal.code() != absent) throw;
            return std::nullopt;
        }
    });
}

void require_roads(const Snapshot& snapshot, const std::filesystem::path& file) {
    if (!snapshot.profiles.front().network().roads)
        throw Failure{fmt::format("{}: this map has no roads", file.string())};
}

std::vector<chemin::SegmentSpeed> engine_speeds(const auto& speeds) {
    std::vector<chemin::SegmentSpeed> converted;
    converted.reserve(speeds.size());
    for (const auto& [from, to, km_per_hour] : speeds) converted.push_back({OsmId{from}, OsmId{to}, km_per_hour});
    return converted;
}

EngineSettings settings_of(const OpenOptions& options) {
    EngineSettings settings{.verifies = options.verify};
    if (options.weights_megabytes) settings.weight_cache_bytes = *options.weights_megabytes << 20;
    return settings;
}

std::string fleet_answer(const Engine* engine, const std::string& problem, const FleetOptions& options) {
    return with_public_errors([&] {
        Progress unseen;
        Buffer body;
        write_fleet_answer(body, engine, problem,
                           {options.seconds, options.iterations, options.seed, options.geometry, options.threads},
                           {.progress = unseen, .is_interrupted = [&] { return options.stop && options.stop(); }});
        return std::string{text_of(body)};
    });
}

}  // namespace

std::string plan_fleet(const std::string& problem, const FleetOptions& options) {
    return fleet_answer(nullptr, problem, options);
}

struct Map::State : Engine {
    using Engine::Engine;
};

Map::Map(const std::filesystem::path& file) : Map{file, {}} {}

Map::Map(const std::filesystem::path& file, const OpenOptions& options)
    : state_{with_public_errors([&] { return std::make_shared<State>(file, settings_of(options)); })} {
    require_roads(*state_->snapshot(), file);
}

std::vector<std::string> Map::profiles() const {
    std::vector<std::string> names;
    std::ranges::transform(state_->snapshot()->profiles, std::back_inserter(names), &LiveProfile::name);
    return names;
}

ProfileInfo Map::info(const std::string& profile) const {
    const std::shared_ptr<const Snapshot> now = state_->snapshot();
    const LiveNetwork& network = now->profiles[with_public_errors([&] { return now->find(profile); })].network();
    const LiveRoads& roads = *network.roads;
    const Tariff& tariff = roads.vehicle.tariff;
    return {.name = network.stored.name,
            .currency = std::string{roads.vehicle.currency()},
            .prices{tariff.fuel_price, tariff.consumption, tariff.toll_price, tariff.ferry_price, tariff.hour_price},
            .south_west = place_of(network.stored.segments->bounds().min),
            .north_east = place_of(network.stored.segments->bounds().max),
            .edges = roads.edges.size(),
            .junctions = roads.exits.size(),
            .traffic_segments = roads.traffic_count,
            .data_version = roads.data_version ? roads.data_version->text : ""};
}

std::optional<Route> Map::route(const std::vector<Place>& places, const Request& request) const {
    return empty_if(Code::no_route, [&] {
        const RouteResult result = state_->route(engine_request(Service::route, places, request));
        const chemin::Route& best = result.routes.front();
        Route route{totals_of(result.costing, best.used()), {}, places_of(line_of(result.costing.roads(), best))};
        for (const Leg& leg : best.legs) route.legs.push_back(totals_of(result.costing, leg.used));
        return route;
    });
}

std::optional<Routes> Map::routes(const std::vector<Place>& places, const Request& request) const {
    return empty_if(Code::no_route, [&] {
        const chemin::Request asked = engine_request(Service::route, places, request);
        const RouteResult result = state_->route(asked);
        Routes found{{}, snapped_places_of(result.costing, result.routes.front().snaps), work_of(result.search)};
        for (const chemin::Route& route : result.routes)
            found.routes.push_back(details_of(result.costing, route, asked.options));
        return found;
    });
}

Table Map::table(const std::vector<Place>& sources, const std::vector<Place>& destinations,
                 const Request& request) const {
    if (sources.empty() || destinations.empty()) return Table(sources.size());
    std::vector<Place> places = sources;
    places.insert(places.end(), destinations.begin(), destinations.end());
    Request between = request;
    between.sources.resize(sources.size());
    between.destinations.resize(destinations.size());
    std::iota(between.sources.begin(), between.sources.end(), 0);
    std::iota(between.destinations.begin(), between.destinations.end(), sources.size());
    return matrix(places, between).cells;
}

Matrix Map::matrix(const std::vector<Place>& places, const Request& request) const {
    return with_public_errors([&] {
        Matrix found;
        const TableResult result =
            state_->table(engine_request(Service::table, places, request), [&](std::span<Cell> row) {
                found.cells.emplace_back().reserve(row.size());
                for (const Cell& cell : row)
                    found.cells.back().push_back(cell.has_route() ? std::optional{totals_of(cell)} : std::nullopt);
            });
        found.sources = snapped_places_of(result.costing, result.sources);
        found.destinations = snapped_places_of(result.costing, result.destinations);
        for (const auto& [row, column] : result.fallback_cells) found.fallback_speed_cells.push_back({row, column});
        return found;
    });
}

std::vector<std::optional<Totals>> Map::batch(const std::vector<Place>& origins, const std::vector<Place>& destinations,
                                              const Request& request) const {
    if (origins.size() != destinations.size())
        throw Failure{fmt::format("There are {} origins, but {} destinations", origins.size(), destinations.size())};
    return with_public_errors([&] {
        std::vector<Place> ends;
        for (std::size_t i = 0; i < origins.size(); ++i) ends.insert(ends.end(), {origins[i], destinations[i]});
        Progress silent;
        const BatchResult result = state_->batch(engine_request(Service::batch, ends, request), silent);
        std::vector<std::optional<Totals>> totals(origins.size());
        for (std::size_t i = 0; i < totals.size(); ++i) {
            if (const auto* found = std::get_if<BatchResult::Found>(&result.routes[i]))
                totals[i] = totals_of(result.costing, found->used);
        }
        return totals;
    });
}

std::vector<NamedPlace> Map::search(const std::string& text, const SearchOptions& options) const {
    return with_public_errors([&] {
        SearchRequest request{.text = text, .limit = options.limit, .kind = options.kind};
        if (options.near) request.near = checked_coordinate(options.near->lon, options.near->lat);
        std::vector<NamedPlace> places;
        for (const auto& [name, kind, town, location] : state_->search(request))
            places.push_back({name, kind, town, place_of(location)});
        return places;
    });
}

std::vector<NearbyRoad> Map::nearest(Place place, const Request& request) const {
    return with_public_errors([&] {
        const NearestResult result = state_->nearest(engine_request(Service::nearest, {&place, 1}, request));
        std::vector<NearbyRoad> roads;
        for (const auto& [snap, nodes] : result.found) {
            roads.push_back({snapped_place_of(result.costing, snap),
                             {static_cast<std::int64_t>(nodes[0]), static_cast<std::int64_t>(nodes[1])}});
        }
        return roads;
    });
}

std::optional<Trip> Map::trip(const std::vector<Place>& places, const Request& request) const {
    return empty_if(Code::no_trips, [&] {
        const chemin::Request asked = engine_request(Service::trip, places, request);
        const TripResult result = state_->trip(asked);
        Trip found{details_of(result.costing, result.route, asked.options)};
        for (const std::size_t visit : result.visits)
            found.waypoints.push_back({snapped_place_of(result.costing, result.route.snaps[visit]), visit});
        return found;
    });
}

std::optional<Match> Map::match(const std::vector<Place>& trace, const Request& request) const {
    return empty_if(Code::no_match, [&] {
        const chemin::Request asked = engine_request(Service::match, trace, request);
        const MatchResult result = state_->match(asked);
        Match found;
        for (const auto& [route, confidence] : result.matchings)
            found.matchings.push_back({details_of(result.costing, route, asked.options), confidence});
        for (const std::optional<MatchResult::Tracepoint>& point : result.tracepoints) {
            std::optional<Match::Tracepoint>& own = found.tracepoints.emplace_back();
            if (point)
                own = {snapped_place_of(result.costing, point->snap), point->matching, point->waypoint,
                       point->alternatives};
        }
        return found;
    });
}

std::vector<Isochrone> Map::isochrone(Place place, const Request& request) const {
    return isochrone_of_any({place}, request);
}

std::vector<Isochrone> Map::isochrone_of_any(const std::vector<Place>& places, const Request& request) const {
    return with_public_errors([&] {
        const IsochroneResult result = state_->isochrone(engine_request(Service::isochrone, places, request));
        std::vector<Isochrone> found;
        for (const auto& [limit, outlines] : result.areas)
            std::ranges::transform(outlines, std::back_inserter(found.emplace_back(Isochrone{limit}).areas), area_of);
        return found;
    });
}

std::vector<AlgorithmRun> Map::compare(Place from, Place to, const Request& request) const {
    std::vector<AlgorithmRun> runs;
    const std::optional<CompareResult> result = empty_if(Code::no_route, [&] {
        return state_->compare(engine_request(Service::compare, std::array{from, to}, request));
    });
    if (!result) return runs;
    for (const CompareResult::Run& run : result->runs) {
        runs.push_back({totals_of(result->costing, run.totals.used), run.totals.weight, work_of(run.search)});
        for (const EdgeId edge : run.search_space)
            runs.back().search_space.push_back(places_of(Shape{result->costing.roads(), edge}.points()));
    }
    return runs;
}

std::vector<Journey> Map::journeys(const std::vector<Place>& ends, const Request& request) const {
    const auto find = [&] { return journeys_of(state_->journey(engine_request(Service::journey, ends, request))); };
    return empty_if(Code::no_route, find).value_or(std::vector<Journey>{});
}

std::string Map::fleet(const std::string& problem, const FleetOptions& options) const {
    return fleet_answer(state_.get(), problem, options);
}

Assignment Map::assign(const std::vector<Trips>& trips, const AssignOptions& options, const Request& request) const {
    return assign_on_roads(*state_, trips, options, request);
}

std::string Map::tile(unsigned zoom, unsigned x, unsigned y, const std::string& profile) const {
    if (!TileFrame::exists(zoom, x, y)) throw Failure{fmt::format("There is no tile {}/{}/{}", zoom, x, y)};
    const TileFrame frame{static_cast<int>(zoom), x, y};
    return with_public_errors(
        [&] { return write_vector_tile(state_->tile(profile, frame.box(), frame.zoom()), frame); });
}

std::size_t Map::set_traffic(const std::vector<SegmentSpeed>& speeds, const std::string& profile) {
    return with_public_errors([&] { return state_->set_speeds(profile, engine_speeds(speeds)); });
}

std::size_t Map::patch_traffic(const std::vector<SegmentChange>& changes, const std::string& profile) {
    return with_public_errors([&] { return state_->patch_speeds(profile, engine_speeds(changes)); });
}

void Map::set_prices(const Prices& prices, const std::string& profile) {
    with_public_errors([&] {
        state_->set_prices(
            profile, {prices.fuel_price, prices.consumption, prices.toll_price, prices.ferry_price, prices.hour_price});
    });
}

void Map::reload(const std::filesystem::path& file) {
    with_public_errors([&] {
        Snapshot next = Snapshot::open(file, state_->settings().verifies);
        require_roads(next, file);
        state_->replace(std::move(next));
    });
}

std::vector<SegmentSpeed> read_traffic(const std::filesystem::path& file) {
    std::vector<SegmentSpeed> speeds;
    for (const auto& [from, to, km_per_hour] : with_public_errors([&] { return read_speeds(file); }))
        speeds.push_back({static_cast<std::int64_t>(from), static_cast<std::int64_t>(to), km_per_hour.value()});
    return speeds;
}

Map import_map(const std::vector<std::filesystem::path>& extracts, const std::filesystem::path& file,
               const ImportOptions& options) {
    const ImportSettings settings{.skips_squares = !options.squares,
                                  .skips_background = !options.background,
                                  .grid{},
                                  .data_version = options.data_version,
                                  .speeds = options.speeds,
                                  .elevation = options.elevation,
                                  .gtfs = options.gtfs};
    BuildRequest request{.inputs = extracts,
                         .profiles = options.profiles,
                         .metrics{},
                         .overrides = options.set,
                         .skips_preprocessing = !options.preprocess,
                         .settings = settings,
                         .report = options.report};
    if (options.warn) request.warn = options.warn;
    std::ranges::transform(options.metrics, std::back_inserter(request.metrics), engine_metric);
    Progress silent;
    with_public_errors([&] {
        build_map_file(request, file, silent);
        if (options.hub_labels)
            preprocess_map_file(file, {.hierarchy = false, .dissection = false, .hub_labels = true}, silent);
    });
    return Map{file};
}

void upgrade_map(const std::filesystem::path& file, const std::filesystem::path& output) {
    Progress silent;
    with_public_errors([&] { upgrade_map_file(file, output.empty() ? file : output, silent); });
}

}  // namespace chemin::api

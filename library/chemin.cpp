#include "chemin/chemin.hpp"

#include <fmt/core.h>

#include <mutex>

#include "graph/map_file.hpp"
#include "routing/refusal.hpp"
#include "routing/table/table_finder.hpp"

namespace chemin::api {
namespace {

/// So that no type of the internals leaves the library.
auto failing_in_public(auto work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Failure{error.what()};
    }
}

Coordinate coordinate_of(Place place) {
    if (std::abs(place.lon) <= 180 && std::abs(place.lat) <= 90) return Coordinate::degrees(place.lon, place.lat);
    throw Failure{fmt::format("{},{} is no longitude,latitude", place.lon, place.lat)};
}

std::vector<Waypoint> waypoints_at(std::span<const Place> places) {
    std::vector<Waypoint> waypoints;
    for (const Place place : places) waypoints.push_back({coordinate_of(place)});
    return waypoints;
}

Wishes wishes_of(const Request& request) {
    constexpr std::array kByPublicOrder{chemin::Metric::fastest, chemin::Metric::shortest, chemin::Metric::cheapest};
    Wishes wishes{
        kByPublicOrder.at(static_cast<std::size_t>(request.metric)),
        {request.fuel_price, request.consumption, request.toll_price, request.ferry_price, request.hour_price},
        {request.height, request.width, request.length, request.weight}};
    const auto is_wrong = [](std::optional<double> value) {
        return value && !(*value >= 0 && *value <= Tariff::kMost);
    };
    if (std::ranges::any_of(wishes.tariff, is_wrong) || std::ranges::any_of(wishes.size, is_wrong))
        throw Failure{fmt::format("Prices and sizes must be from 0 to {}", Tariff::kMost)};
    for (const std::string& name : request.exclude) {
        const auto* kind = std::ranges::find(kRoadKinds, name, [](const auto& known) { return known.first; });
        if (kind == kRoadKinds.end()) throw Failure{fmt::format("There is no kind of road '{}' to exclude", name)};
        wishes.excluded.set(kind->second);
    }
    for (const std::vector<Place>& corners : request.avoid) {
        if (corners.size() < 3) throw Failure{"A polygon to avoid needs at least three corners"};
        std::ranges::transform(corners, std::back_inserter(wishes.avoided.emplace_back(1).front()), coordinate_of);
    }
    return wishes;
}

Totals totals_of(const Cell& cell) { return {cell.length.units(), cell.duration.units(), cell.price}; }

}  // namespace

struct Map::State {
    struct Workspace {
        Router router;
        TableFinder tables;
    };

    chemin::Map map;
    std::mutex mutex;
    std::vector<std::unique_ptr<Workspace>> idle;

    /// Calls `work(method, workspace)` with a workspace that no other thread has.
    auto serve(const Request& request, auto work) {
        const auto network = request.profile.empty() ? map.networks.begin()
                                                     : std::ranges::find(map.networks, request.profile, &Network::name);
        if (network == map.networks.end()) throw Failure{fmt::format("The map has no profile '{}'", request.profile)};
        std::unique_lock lock{mutex};
        if (idle.empty()) idle.push_back(std::make_unique<Workspace>());
        std::unique_ptr<Workspace> workspace = std::move(idle.back());
        idle.pop_back();
        lock.unlock();
        auto result = failing_in_public([&] {
            return work(Method{Costing{*network, wishes_of(request)}}, *workspace);
        });
        lock.lock();
        idle.push_back(std::move(workspace));
        return result;
    }
};

Map::Map(const std::filesystem::path& file) : state_{std::make_shared<State>()} {
    state_->map = failing_in_public([&] { return read_map(SectionFile{file}); });
    if (!state_->map.networks.front().roads) throw Failure{fmt::format("{}: this map has no roads", file.string())};
}

std::vector<std::string> Map::profiles() const {
    std::vector<std::string> names;
    std::ranges::transform(state_->map.networks, std::back_inserter(names), &Network::name);
    return names;
}

std::optional<Route> Map::route(const std::vector<Place>& places, const Request& request) const {
    if (places.size() < 2) throw Failure{"A route needs at least two places"};
    return state_->serve(request, [&](const Method& method, State::Workspace& workspace) -> std::optional<Route> {
        const Costing& costing = method.costing;
        try {
            const chemin::Route found =
                workspace.router.route(method, waypoints_at(places), costing.roads().vehicle.continue_straight);
            Route route{totals_of(Cell::of(costing, 0, found.used())), {}, {}};
            for (const Leg& leg : found.legs) route.legs.push_back(totals_of(Cell::of(costing, 0, leg.used)));
            for (const Coordinate point : line_of(costing.roads(), found))
                route.line.push_back({point.lon(), point.lat()});
            return route;
        } catch (const Refusal& refusal) {
            if (refusal.code() != Code::no_route) throw;
            return std::nullopt;
        }
    });
}

Table Map::table(const std::vector<Place>& sources, const std::vector<Place>& destinations,
                 const Request& request) const {
    return state_->serve(request, [&](const Method& method, State::Workspace& workspace) {
        std::vector<Place> all = sources;
        all.insert(all.end(), destinations.begin(), destinations.end());
        TablePlaces places{workspace.router.snapper().choices(method.costing, waypoints_at(all)), {}, {}};
        for (std::size_t i = 0; i < all.size(); ++i)
            (i < sources.size() ? places.sources : places.targets).push_back(i);
        Table table;
        workspace.tables.run(method, workspace.router, places, {true, true, true}, [&](std::span<Cell> cells) {
            table.emplace_back();
            for (const Cell& cell : cells)
                table.back().push_back(cell.has_route() ? std::optional{totals_of(cell)} : std::nullopt);
        });
        return table;
    });
}

}  // namespace chemin::api

#include "engine/fleet/tables.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace chemin {
namespace {

using fleet::LocationId;
using fleet::Matrix;

[[noreturn]] void refuse_problem(const std::string& message) { throw Refusal{Code::invalid_value, message}; }

/// By their indexes, if any matrix is the request's own. Otherwise each coordinate is one place.
class PlaceNumbering {
public:
    PlaceNumbering(const FleetRequest& request, IdVector<LocationId, FleetLocation>& locations)
        : locations_{locations} {
        locations_.resize(1);
        for (const FleetRequest::Travel& travel : request.travels) {
            for (const Matrix* matrix : {&travel.own.seconds, &travel.own.metres, &travel.own.costs}) {
                if (!matrix->empty()) rows_ = std::min(rows_.value_or(matrix->size()), matrix->size() - 1);
            }
        }
    }

    LocationId number(const FleetLocation& location) {
        if (!location.is_given()) return fleet::kAnywhere;
        const LocationId place = rows_ ? by_index(location) : by_coordinate(location);
        locations_.resize(std::max<std::size_t>(locations_.size(), place.value + 1));
        if (!locations_[place].coordinate) locations_[place] = location;
        return place;
    }

private:
    LocationId by_index(const FleetLocation& location) const {
        if (!location.index)
            refuse_problem(fmt::format("{}_index is missing, and the problem has its own matrices", location.path));
        if (*location.index >= *rows_)
            refuse_problem(
                fmt::format("{}_index is {}, but a matrix has only {} rows", location.path, *location.index, *rows_));
        return LocationId{*location.index + 1};
    }

    LocationId by_coordinate(const FleetLocation& location) {
        if (!location.coordinate)
            refuse_problem(fmt::format("{} is missing, and no matrix is for a vehicle's profile", location.path));
        return known_.try_emplace({location.coordinate->x, location.coordinate->y}, locations_.size()).first->second;
    }

    IdVector<LocationId, FleetLocation>& locations_;
    std::optional<std::size_t> rows_;
    std::map<std::pair<std::int32_t, std::int32_t>, LocationId> known_;
};

Matrix::Value matrix_value(double value) {
    if (value >= Matrix::kNoWay) throw Refusal{Code::too_big, "A leg is too long or too dear for a fleet's table"};
    return static_cast<Matrix::Value>(std::lrint(value));
}

void refuse_depots_without_road(const PlacedProblem& placed, fleet::TableId table) {
    for (const fleet::Vehicle& vehicle : placed.problem.vehicles) {
        for (const LocationId depot : {vehicle.start, vehicle.end}) {
            if (vehicle.table != table || depot == fleet::kAnywhere || placed.offsets[table][depot]) continue;
            throw Refusal{Code::no_segment,
                          fmt::format("{} has no road near it that its vehicle may use", placed.locations[depot].path)};
        }
    }
}

void complete_from_map(const Transaction& map, Request request, PlacedProblem& placed, fleet::TableId id) {
    std::vector<LocationId> places;
    std::vector<Coordinate> coordinates;
    for (const LocationId place : placed.locations.ids()) {
        const FleetLocation& location = placed.locations[place];
        if (!location.is_given()) continue;
        if (!location.coordinate)
            refuse_problem(
                fmt::format("{} is missing, and profile {} needs the map", location.path, quote(request.profile)));
        places.push_back(place);
        coordinates.push_back(*location.coordinate);
    }
    const std::size_t size = placed.locations.size();
    const bool is_priced = request.metric == Metric::cheapest;
    request.annotations = {"duration", "distance"};
    if (is_priced) request.annotations.emplace_back("price");
    fleet::TravelTable found{Matrix{size}, Matrix{size}, is_priced ? Matrix{size} : Matrix{}};
    for (const LocationId from : IdRange<LocationId>{1, size})
        std::fill_n(&found.seconds(from, LocationId{1}), size - 1, Matrix::kNoWay);

    TableJob job{.tolerates_faults = true};
    job.start = [&](std::size_t /*rows*/, std::size_t /*columns*/) {
        placed.offsets[id].resize(size);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (!job.places[i].fault) placed.offsets[id][places[i]] = job.places[i].offset;
        }
        refuse_depots_without_road(placed, id);
    };
    job.take_row = [&](const TableRow& row) {
        const LocationId from = places[row.number];
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Cell& cell = row.cells[i];
            if (!cell.has_route()) continue;
            found.seconds(from, places[i]) = matrix_value(cell.duration.units());
            found.metres(from, places[i]) = matrix_value(cell.length.units());
            if (is_priced) found.costs(from, places[i]) = matrix_value(cell.price * kFleetPriceParts);
        }
    };
    map.table(coordinates, request, job);
    // A vehicle with an open end needs no leg to serve a place, but it does need a road there.
    for (const LocationId place : IdRange<LocationId>{1, size}) {
        if (!placed.offsets[id][place])
            found.seconds(fleet::kAnywhere, place) = found.seconds(place, fleet::kAnywhere) = Matrix::kNoWay;
    }
    for (Matrix fleet::TravelTable::*matrix :
         {&fleet::TravelTable::seconds, &fleet::TravelTable::metres, &fleet::TravelTable::costs}) {
        Matrix& own = placed.problem.tables[id].*matrix;
        if (own.empty()) own = std::move(found.*matrix);
    }
}

/// As in VROOM, a vehicle that names no profile is a car. On a map without one, it has the first.
std::string profile_on_map(const Transaction& map, const std::string& name, std::string_view vehicle) try {
    if (name.empty() && std::ranges::count(map.snapshot().profiles, "car", &LiveProfile::name) > 0) return "car";
    return map.profile(name).name();
} catch (const Refusal& refusal) {
    throw Refusal{refusal.code(), fmt::format("{}.profile: {}", vehicle, refusal.what())};
}

/// The first vehicle of a table that needs what the request's own matrices lack, and the name of that.
std::optional<std::pair<std::string, std::string_view>> find_lack(const FleetRequest& request,
                                                                  const fleet::TravelTable& own, fleet::TableId id) {
    for (const FleetRequest::Vehicle& vehicle : request.vehicles) {
        if (vehicle.rules.table != id) continue;
        if (own.seconds.empty()) return {{vehicle.path, "durations"}};
        if (own.metres.empty() && (vehicle.rules.max_distance || vehicle.rules.rates.per_km > 0))
            return {{vehicle.path, "distances"}};
    }
    return std::nullopt;
}

}  // namespace

PlacedProblem place_problem(const Transaction* map, FleetRequest& request) {
    PlacedProblem placed;
    fleet::Problem& problem = placed.problem;
    PlaceNumbering numbering{request, placed.locations};
    for (const FleetRequest::Vehicle& vehicle : request.vehicles) {
        problem.vehicles.push_back(vehicle.rules);
        problem.vehicles.back().start = numbering.number(vehicle.start);
        problem.vehicles.back().end = numbering.number(vehicle.end);
    }
    for (const FleetRequest::Task& task : request.tasks)
        problem.tasks.emplace_back(task.rules).place = numbering.number(task.location);

    const std::size_t places = placed.locations.size() - 1;
    const std::size_t most =
        std::min(FleetRequest::kMostCells, map != nullptr ? map->limits().table_cells : FleetRequest::kMostCells);
    if (places * places * request.travels.size() > most) {
        throw Refusal{Code::too_big,
                      fmt::format("{} places, for {} kinds of vehicle, exceed the limit of {} cells in tables", places,
                                  request.travels.size(), most)};
    }
    placed.offsets.resize(request.travels.size());
    for (const fleet::TableId id : request.travels.ids()) {
        FleetRequest::Travel& travel = request.travels[id];
        const auto lack = find_lack(request, problem.tables.emplace_back(std::move(travel.own)), id);
        if (!lack) continue;
        if (map == nullptr)
            refuse_problem(fmt::format("{} needs a map, or matrices.{}.{}", lack->first,
                                       travel.on_map.profile.empty() ? "car" : travel.on_map.profile, lack->second));
        travel.on_map.profile = profile_on_map(*map, travel.on_map.profile, lack->first);
        complete_from_map(*map, travel.on_map, placed, id);
    }
    return placed;
}

std::vector<api::Place> line_through(const Transaction& map, Request travel, const PlacedProblem& placed,
                                     std::span<const LocationId> places) {
    travel.skip_waypoints = true;
    std::vector<api::Place> line;
    for (std::size_t i = 1; i < places.size(); ++i) {
        // An open end stays at its task.
        const LocationId from = places[i - 1] == fleet::kAnywhere ? places[i] : places[i - 1];
        const LocationId to = places[i] == fleet::kAnywhere ? from : places[i];
        if (from == to && !line.empty()) continue;
        const std::array ends{placed.locations[from].coordinate.value(), placed.locations[to].coordinate.value()};
        std::ranges::copy(map.route(ends, travel).routes.front().line, std::back_inserter(line));
    }
    line.erase(std::unique(line.begin(), line.end()), line.end());
    line.resize(std::max<std::size_t>(line.size(), 2), api::Place{line.back()});
    return line;
}

}  // namespace chemin

#include "planning/fleet/model.hpp"

#include <set>

#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

constexpr std::size_t kNeighbours = 160;

/// In tiles, so that both matrices are walked within the cache.
Matrix transpose(const Matrix& matrix) {
    constexpr std::size_t kTile = 64;
    Matrix turned{matrix.size()};
    for (std::size_t first = 0; first < matrix.size(); first += kTile) {
        WorkLimit::spend(matrix.size());
        for (const LocationId to : IdRange<LocationId>{matrix.size()}) {
            for (const LocationId from : IdRange<LocationId>{first, std::min(first + kTile, matrix.size())})
                turned(to, from) = matrix(from, to);
        }
    }
    return turned;
}

bool can_take(const Vehicle& vehicle, const Task& task) {
    return std::ranges::includes(vehicle.skills, task.skills) &&
           std::ranges::equal(task.delivery, vehicle.capacity, std::less_equal{}) &&
           std::ranges::equal(task.pickup, vehicle.capacity, std::less_equal{}) &&
           vehicle.max_tasks > (task.kind == Task::Kind::job ? 0 : 1);
}

}  // namespace

Model::Model(const Problem& given) : problem{given} {
    std::map<std::reference_wrapper<const Vehicle>, TypeId, std::less<Vehicle>> known;
    for (const VehicleId id : problem.vehicles.ids()) {
        const Vehicle& vehicle = problem.vehicles[id];
        const auto [entry, is_new] = known.try_emplace(vehicle, types.size());
        if (is_new) add_type(vehicle);
        types[entry->second].members.push_back(id);
        type_of.push_back(entry->second);
        has_deadlines |= vehicle.shift.close != Window{}.close;
    }
    for (const TravelTable& table : problem.tables) times_.emplace_back(&table.seconds, &transposed(table.seconds));
    describe_tasks();
    find_neighbours();
}

void Model::add_type(const Vehicle& vehicle) {
    WorkLimit::spend(problem.tasks.size());
    VehicleType& type = types.emplace_back(VehicleType{vehicle, {problem, vehicle}});
    const TravelTable& table = problem.tables[vehicle.table];
    const Rates& rates = vehicle.rates;
    for (const auto& [rate, matrix] : {std::pair{rates.per_cost, &table.costs},
                                       {rates.per_km / 1000, &table.metres},
                                       {rates.per_hour / 3600 * vehicle.pace.units(), &table.seconds}}) {
        if (rate > 0 || (matrix == &table.seconds && type.costs.empty()))
            type.costs.add(rate, *matrix, transposed(*matrix));
    }
    for (const Task& task : problem.tasks) type.can_serve.push_back(can_take(vehicle, task) ? 1 : 0);
}

const Matrix& Model::transposed(const Matrix& matrix) {
    const auto [entry, is_new] = transposes_.try_emplace(&matrix);
    if (is_new) {
        if (Matrix turned = transpose(matrix); turned != matrix) entry->second = std::move(turned);
    }
    return entry->second.empty() ? matrix : entry->second;
}

double Model::separation(LocationId a, LocationId b) const {
    std::int64_t least = std::int64_t{2} * Matrix::kNoWay;
    for (const auto& [there, back] : times_) least = std::min(least, std::int64_t{(*there)(a, b)} + (*back)(a, b));
    return static_cast<double>(least);
}

void Model::describe_tasks() {
    Amount largest(problem.dimensions(), 1);
    std::set<LocationId> depots;
    for (const VehicleType& type : types) {
        std::ranges::transform(largest, type.vehicle.capacity, largest.begin(), std::ranges::max);
        depots.insert({type.vehicle.start, type.vehicle.end});
    }
    depots.erase(kAnywhere);
    for (const TaskId id : problem.tasks.ids()) {
        WorkLimit::spend(types.size());
        const Task& own = task(id);
        double share = 0;
        for (std::size_t d = 0; d < largest.size(); ++d) {
            share = std::max(
                share, static_cast<double>(std::max(own.delivery[d], own.pickup[d])) / static_cast<double>(largest[d]));
            has_pickups |= own.pickup[d] > 0;
        }
        bulk.push_back(static_cast<float>(share));
        double nearest = std::numeric_limits<float>::max();
        for (const LocationId depot : depots) nearest = std::min(nearest, separation(own.place, depot));
        remoteness.push_back(static_cast<float>(nearest));
        has_deadlines |= own.windows.list.back().close != Window{}.close;
        const bool is_servable = std::ranges::any_of(types, [&](const VehicleType& type) {
            return type.can_serve[id] != 0 && type.travel.time(kAnywhere, own.place) < kNever;
        });
        if (own.kind != Task::Kind::delivery && is_servable) orders.push_back(id);
    }
}

void Model::find_neighbours() {
    std::vector<std::pair<TaskId, LocationId>> all;
    for (const TaskId order : orders) {
        all.emplace_back(order, task(order).place);
        if (is_shipment(order)) all.emplace_back(delivery_of(order), task(delivery_of(order)).place);
    }
    neighbours.resize(problem.tasks.size());
    std::vector<std::pair<double, TaskId>> others(all.size());
    const auto nearest_end = others.begin() + static_cast<std::ptrdiff_t>(std::min(kNeighbours, all.size()));
    for (const auto& [id, place] : all) {
        WorkLimit::spend(all.size() / 8);
        for (std::size_t i = 0; i < all.size(); ++i)
            others[i] = {all[i].first == id ? -1 : separation(place, all[i].second), all[i].first};
        std::ranges::nth_element(others, nearest_end);
        std::sort(others.begin(), nearest_end);
        std::transform(others.begin(), nearest_end, std::back_inserter(neighbours[id]),
                       [](auto other) { return other.second; });
    }
}

}  // namespace chemin::fleet

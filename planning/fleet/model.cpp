#include "planning/fleet/model.hpp"

#include <set>

#include "support/disjoint_sets.hpp"
#include "support/parallel.hpp"
#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

constexpr std::size_t kNeighbours = 160;

bool can_take(const Vehicle& vehicle, const Task& task) {
    return std::ranges::includes(vehicle.skills, task.skills) &&
           std::ranges::equal(task.delivery, vehicle.capacity, std::less_equal{}) &&
           std::ranges::equal(task.pickup, vehicle.capacity, std::less_equal{}) &&
           vehicle.max_tasks > (task.kind == Task::Kind::job ? 0 : 1);
}

bool is_plain(const Task& task) {
    return task.due == kNever && task.release == Duration{} && task.max_ride == kNoLimit &&
           !task.collects_on_delivery();
}

bool has_plain_day(const Vehicle& vehicle) {
    return vehicle.breaks.empty() && vehicle.rest.after == kNever && vehicle.max_travel_time == kNoLimit &&
           vehicle.max_duration == kNoLimit && !vehicle.max_distance && vehicle.rates.per_task_hour == 0 &&
           vehicle.rates.per_waiting_hour == 0;
}

}  // namespace

Model::Model(const Problem& given) : problem{given}, first_start{given.first_start()} {
    const auto [balance, finish, change] = problem.objective;
    const bool are_tasks_plain = balance + finish + change == 0 && std::ranges::all_of(problem.tasks, is_plain);
    std::map<std::reference_wrapper<const Vehicle>, TypeId, std::less<Vehicle>> known;
    for (const VehicleId id : problem.vehicles.ids()) {
        const Vehicle& vehicle = problem.vehicles[id];
        // Where a change costs something, it matters which of two equal vehicles has a task.
        if (change > 0) known.clear();
        const auto [entry, is_new] = known.try_emplace(vehicle, types.size());
        if (is_new) add_type(vehicle, are_tasks_plain);
        types[entry->second].members.push_back(id);
        type_of.push_back(entry->second);
        has_deadlines |= vehicle.shift.close != kNoLimit;
    }
    for (const TravelTable& table : problem.tables) {
        times_.emplace_back(&table.seconds, &transposed(table.seconds));
        has_gaps |= table.seconds.has_gaps();
        has_deadlines |= !table.hours.empty();
    }
    describe_tasks();
    find_families();
    find_neighbours();
}

void Model::add_type(const Vehicle& vehicle, bool are_tasks_plain) {
    VehicleType& type = types.emplace_back(VehicleType{vehicle, problem.travel(vehicle)});
    const TravelTable& table = problem.tables[vehicle.table];
    const Rates& rates = vehicle.rates;
    const double per_second =
        rates.per_hour / 3600 * vehicle.use.pace.units() + rates.per_cost * vehicle.use.cost_per_second;
    for (const auto& [rate, matrix] : {std::pair{rates.per_cost * vehicle.use.share_of_cost, &table.costs},
                                       {rates.per_km / 1000, &table.metres},
                                       {per_second, &table.seconds}}) {
        if (rate != 0 || (matrix == &table.seconds && type.costs.empty()))
            type.costs.add(rate, *matrix, transposed(*matrix));
    }
    type.cost_of_second = per_second;
    type.has_trips = !vehicle.reloading.depots.empty() || vehicle.underway;
    type.is_plain = are_tasks_plain && !type.has_trips && has_plain_day(vehicle);
    has_load_peaks |= type.has_trips;
}

const Matrix& Model::transposed(const Matrix& matrix) {
    const auto [entry, is_new] = transposes_.try_emplace(&matrix);
    if (is_new && matrix.is_dense()) entry->second = matrix.transposed();
    return entry->second.empty() ? matrix : entry->second;
}

double Model::separation(LocationId a, LocationId b) const {
    Matrix::Value least = Matrix::kNoWay;
    for (const auto& [there, back] : times_)
        least = std::min({least, (*there)(a, b), there->is_dense() ? (*back)(a, b) : (*there)(b, a)});
    return least;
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
            has_load_peaks |= own.pickup[d] > 0;
        }
        bulk.push_back(static_cast<float>(share));
        double nearest = std::numeric_limits<float>::max();
        for (const LocationId depot : depots) nearest = std::min(nearest, separation(own.place, depot));
        remoteness.push_back(static_cast<float>(nearest));
        has_deadlines |= own.windows.list.back().close != kNoLimit;
        has_prizes |= own.prize.has_value();
        has_shipments |= own.kind != Task::Kind::job;
        const bool is_servable = std::ranges::any_of(types, [&](const VehicleType& type) {
            return can_take(type.vehicle, own) && type.travel.usual_time(kAnywhere, own.place) < kNever;
        });
        if (own.kind != Task::Kind::delivery && is_servable) orders.push_back(id);
    }
}

/// Precedence has no cycles.
void Model::find_families() {
    if (std::ranges::all_of(problem.tasks, [](const Task& own) { return own.after.empty(); })) return;
    DisjointSets sets{problem.tasks.size()};
    depth.resize(problem.tasks.size());
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        WorkLimit::spend(problem.tasks.size() / 8);
        for (const TaskId id : problem.tasks.ids()) {
            for (const TaskId earlier : task(id).after) {
                sets.union_set(id.value, earlier.value);
                has_grown |= depth[id] <= depth[earlier];
                depth[id] = std::max(depth[id], depth[earlier] + 1);
            }
        }
    }
    families_.resize(problem.tasks.size());
    for (const TaskId id : problem.tasks.ids())
        families_[family_of_.emplace_back(sets.find_set(id.value))].push_back(id);
    for (std::vector<TaskId>& family : families_) {
        if (family.size() == 1) family.clear();
        std::ranges::stable_sort(family, {}, [&](TaskId id) { return depth[id]; });
    }
}

void Model::find_neighbours() {
    std::vector<TaskId> all;
    for (const TaskId order : orders) {
        all.push_back(order);
        if (problem.is_shipment(order)) all.push_back(delivery_of(order));
    }
    neighbours.resize(problem.tasks.size());
    if (!problem.cells) {
        constexpr std::size_t kBlock = 256;
        return for_each_in_parallel((all.size() + kBlock - 1) / kBlock, [&](std::size_t block) {
            const std::span rest = std::span{all}.subspan(block * kBlock);
            find_neighbours_among(rest.first(std::min(kBlock, rest.size())), all);
        });
    }
    const Cells& cells = *problem.cells;
    IdVector<CellId, std::vector<TaskId>> inside(cells.count());
    for (const TaskId id : all) inside[cells.cell_of(task(id).place)].push_back(id);
    for_each_in_parallel(cells.count(), [&](std::size_t cell) {
        std::vector<TaskId> candidates;
        for (const CellId near : cells.near(CellId{cell}))
            candidates.insert(candidates.end(), inside[near].begin(), inside[near].end());
        find_neighbours_among(inside[CellId{cell}], candidates);
    });
}

void Model::find_neighbours_among(std::span<const TaskId> tasks, std::span<const TaskId> candidates) {
    std::vector<IdRange<LocationId>> sides;
    for (const TaskId other : candidates) sides.push_back(task(other).sides());
    std::vector<Neighbour> others(candidates.size());
    const auto nearest_end = others.begin() + static_cast<std::ptrdiff_t>(std::min(kNeighbours, others.size()));
    for (const TaskId id : tasks) {
        WorkLimit::spend(candidates.size() / 8);
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            double least = candidates[i] == id ? -1 : Matrix::kNoWay;
            for (const LocationId own : task(id).sides()) {
                for (const LocationId other : sides[i]) least = std::min(least, separation(own, other));
            }
            others[i] = {static_cast<float>(least), candidates[i]};
        }
        const auto is_nearer = [](Neighbour a, Neighbour b) {
            return std::tie(a.separation, a.task) < std::tie(b.separation, b.task);
        };
        std::ranges::nth_element(others, nearest_end, is_nearer);
        std::sort(others.begin(), nearest_end, is_nearer);
        neighbours[id].assign(others.begin(), nearest_end);
    }
}

}  // namespace chemin::fleet

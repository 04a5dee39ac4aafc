#include "engine/fleet/sites.hpp"

#include <fmt/core.h>

namespace chemin {
namespace {

class SiteNumbering {
public:
    explicit SiteNumbering(const FleetRequest& request) {
        for (const FleetRequest::Travel& travel : request.travels) {
            for (const fleet::Matrix* matrix : {&travel.own.seconds, &travel.own.metres, &travel.own.costs}) {
                if (!matrix->empty()) rows_ = std::min(rows_.value_or(matrix->size()), matrix->size() - 1);
            }
        }
        if (rows_) return;
        // Places that lie together get numbers that do, so that a search finds their legs in the cache.
        std::vector<FleetLocation> of_tasks;
        for (const FleetRequest::Task& task : request.tasks) of_tasks.push_back(task.location);
        std::ranges::stable_sort(
            of_tasks, {}, [](const FleetLocation& own) { return hilbert_key(own.coordinate.value_or(Coordinate{})); });
        for (const FleetLocation& location : of_tasks) number(location, false);
    }

    fleet::LocationId number(const FleetLocation& location, bool is_depot) {
        if (!location.is_given()) return fleet::kAnywhere;
        const std::size_t site = rows_ ? by_index(location) : by_coordinate(location);
        sites.resize(std::max(sites.size(), site + 1));
        if (!sites[site].location.coordinate || (is_depot && !sites[site].is_depot && location.coordinate))
            sites[site].location = location;
        sites[site].is_depot |= is_depot;
        return fleet::LocationId{site};
    }

    std::vector<FleetSite> sites = std::vector<FleetSite>(1);

private:
    [[noreturn]] static void refuse(const std::string& message) { throw Refusal{Code::invalid_value, message}; }

    std::size_t by_index(const FleetLocation& location) const {
        if (!location.index)
            refuse(fmt::format("{}_index is missing, and the problem has its own matrices", location.path));
        if (*location.index >= *rows_)
            refuse(
                fmt::format("{}_index is {}, but a matrix has only {} rows", location.path, *location.index, *rows_));
        return *location.index + 1;
    }

    /// A vehicle that faces one way has a site of its own.
    std::size_t by_coordinate(const FleetLocation& location) {
        if (!location.coordinate)
            refuse(fmt::format("{} is missing, and no matrix is for a vehicle's profile", location.path));
        if (location.stance) return sites.size();
        return known_.try_emplace({location.coordinate->x, location.coordinate->y}, sites.size()).first->second;
    }

    std::optional<std::size_t> rows_;
    std::map<std::pair<std::int32_t, std::int32_t>, std::size_t> known_;
};

}  // namespace

std::vector<FleetSite> number_sites(const FleetRequest& request, fleet::Problem& problem) {
    SiteNumbering numbering{request};
    for (const FleetRequest::Vehicle& vehicle : request.vehicles) {
        fleet::Vehicle& rules = problem.vehicles.emplace_back(vehicle.rules);
        rules.start = numbering.number(vehicle.start, true);
        rules.end = numbering.number(vehicle.end, true);
        for (const FleetLocation& depot : vehicle.depots)
            rules.reloading.depots.push_back(numbering.number(depot, true));
    }
    for (const FleetRequest::Task& task : request.tasks)
        problem.tasks.emplace_back(task.rules).place = numbering.number(task.location, false);
    return std::move(numbering.sites);
}

std::vector<fleet::LocationId> number_sides(std::span<const std::size_t> sides, fleet::Problem& problem) {
    std::vector first{fleet::kAnywhere};
    for (const std::size_t count : sides) first.emplace_back(first.back().value + count);
    const auto move = [&](fleet::LocationId& place) { place = first[place.value]; };
    for (fleet::Vehicle& vehicle : problem.vehicles) {
        move(vehicle.start);
        move(vehicle.end);
        std::ranges::for_each(vehicle.reloading.depots, move);
    }
    for (fleet::Task& task : problem.tasks) {
        task.side_count = static_cast<std::uint32_t>(sides[task.place.value]);
        move(task.place);
    }
    return first;
}

}  // namespace chemin

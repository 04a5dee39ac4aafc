#include "planning/fleet/partition.hpp"

namespace chemin::fleet {
namespace {

/// Places have no coordinates here, so they are ordered by how much nearer they are to one pole than to another.
class Axis {
public:
    Axis(const Model& model, std::span<const Stop> stops, Random& random)
        : model_{model}, poles_{random.pick(stops).place, random.pick(stops).place} {}

    double position(LocationId place) const {
        return model_.separation(poles_[0], place) - model_.separation(poles_[1], place);
    }
    double position(std::span<const Stop> stops) const {
        double sum = 0;
        for (const Stop& stop : stops) sum += position(stop.place);
        return sum / static_cast<double>(stops.size());
    }

private:
    const Model& model_;
    std::array<LocationId, 2> poles_;
};

/// The first gets about `share` of the stops.
std::array<Solution, 2> bisect(const Model& model, Solution whole, double share, Random& random) {
    Stops served;
    for (const Solution::Route& route : whole.routes)
        served.insert(served.end(), route.stops.begin(), route.stops.end());
    if (served.empty()) return {std::move(whole), {}};
    const Axis axis{model, served, random};
    std::array<Solution, 2> parts;
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t i = 0; i < whole.routes.size(); ++i) {
        if (whole.routes[i].stops.empty()) {
            parts[random.chance(share) ? 0 : 1].routes.push_back(whole.routes[i]);
        } else {
            order.emplace_back(axis.position(whole.routes[i].stops), i);
        }
    }
    std::ranges::sort(order);
    double border = order.front().first;
    double room = share * static_cast<double>(served.size());
    for (const auto& [position, index] : order) {
        const auto size = static_cast<double>(whole.routes[index].stops.size());
        if (room > size / 2) border = position;
        parts[room > size / 2 ? 0 : 1].routes.push_back(std::move(whole.routes[index]));
        room -= size;
    }
    for (const TaskId left : whole.unserved)
        parts[axis.position(model.task(left).place) <= border ? 0 : 1].unserved.push_back(left);
    return parts;
}

}  // namespace

std::vector<Solution> partition(const Model& model, Solution whole, std::size_t count, Random& random) {
    if (count == 1) return {std::move(whole)};
    const std::size_t first_count = count / 2;
    auto [first, second] =
        bisect(model, std::move(whole), static_cast<double>(first_count) / static_cast<double>(count), random);
    std::vector<Solution> parts = partition(model, std::move(first), first_count, random);
    std::ranges::move(partition(model, std::move(second), count - first_count, random), std::back_inserter(parts));
    return parts;
}

}  // namespace chemin::fleet
